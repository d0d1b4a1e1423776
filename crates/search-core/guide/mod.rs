//! The guide, and the source of the example programs.

// The pages are the Markdown files beside this one. Of two definitions of a link the first counts, so
// `links.md` redirects a page's links from files to rustdoc.

crate::guide! {
    pages: backtracking, constraints, paths, engines, watching, cluster, performance, alternatives, architecture;
    examples:
        killer "killer.rs",
        maze "maze.rs",
        nonogram "nonogram.rs",
        peg_solitaire "peg_solitaire.rs",
        river "river.rs",
        rush_hour "rush_hour.rs",
        slitherlink "slitherlink.rs",
        zebra "zebra.rs",
}

/// Defines a module for each page and each example. Their code is tested elsewhere in the repository,
/// where all three crates are available.
#[doc(hidden)]
#[macro_export]
macro_rules! guide {
    (pages: $($page:ident),*; examples: $($example:ident $file:literal,)*) => {
        $(
            #[cfg_attr(all(doc, not(doctest)), doc = concat!(
                include_str!("links.md"),
                include_str!(concat!(stringify!($page), ".md")),
            ))]
            #[allow(missing_docs, reason = "only rustdoc reads the page")]
            pub mod $page {}
        )*

        /// The example programs. Some use helper modules that are only in the repository.
        pub mod examples {$(
            #[doc = concat!("The source of `examples/", $file, "`.")]
            #[cfg_attr(all(doc, not(doctest)), doc = concat!(
                "\n````rust,ignore\n", include_str!(concat!("examples/", $file)), "````",
            ))]
            pub mod $example {}
        )*}
    };
}
