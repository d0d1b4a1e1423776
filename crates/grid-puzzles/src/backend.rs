//! The choice of vector code. A [`Backend`] exists only if this CPU can run it, which is what makes
//! calling its kernels sound.

/// A kind of vector code that this CPU can run. The default is the fastest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backend(Instructions);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Instructions {
    /// Machine words alone.
    Scalar,
    /// Plain Rust that compiles to the 128-bit vectors which every CPU of the target has.
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Backend {
    /// Every back end that this CPU can run, so that tests and benchmarks reach them all.
    pub fn available() -> impl Iterator<Item = Self> {
        let portable = [Instructions::Scalar, Instructions::Portable];
        portable.into_iter().chain(Self::extensions()).map(Self)
    }

    pub(crate) fn instructions(self) -> Instructions {
        self.0
    }

    /// From slowest to fastest.
    #[cfg(target_arch = "x86_64")]
    fn extensions() -> impl Iterator<Item = Instructions> {
        use std::arch::is_x86_feature_detected as has;
        let avx2 = has!("avx2") && has!("popcnt");
        let avx512 = avx2 && has!("avx512f") && has!("avx512bw") && has!("avx512vl");
        avx2.then_some(Instructions::Avx2).into_iter().chain(avx512.then_some(Instructions::Avx512))
    }

    #[cfg(not(target_arch = "x86_64"))]
    fn extensions() -> impl Iterator<Item = Instructions> {
        std::iter::empty()
    }
}

impl Default for Backend {
    fn default() -> Self {
        let has_vectors =
            cfg!(any(target_feature = "sse2", target_feature = "neon", target_feature = "simd128"));
        let baseline = if has_vectors { Instructions::Portable } else { Instructions::Scalar };
        Self(Self::extensions().last().unwrap_or(baseline))
    }
}

/// Methods that are made of intrinsics, for a vector type that only a [`Backend`]'s kernel uses.
#[cfg(target_arch = "x86_64")]
macro_rules! intrinsics {
    ($(fn $name:ident $arguments:tt $(-> $result:ty)? $body:block)*) => {$(
        #[inline(always)]
        fn $name $arguments $(-> $result)? {
            // SAFETY: the kernel runs only on a CPU with these instructions. Loads and stores are
            // unaligned, and go through a reference to at least as many bytes as they touch.
            unsafe { $body }
        }
    )*};
}

#[cfg(target_arch = "x86_64")]
pub(crate) use intrinsics;
