//! `Integer` against the built-in 128-bit arithmetic.

use quickcheck::{Gen, QuickCheck};
use search_core::Integer;

#[test]
fn arithmetic_agrees_with_i128() {
    fn property(a: i64, b: i64) {
        let (x, y, a, b) = (Integer::from(a), Integer::from(b), i128::from(a), i128::from(b));
        assert_eq!([&x + &y, &x - &y, &x * &y, -x.clone()], [a + b, a - b, a * b, -a]);
        assert_eq!(x.checked_div(&y), a.checked_div(b).map(Integer::from));
        assert_eq!(x.checked_rem(&y), a.checked_rem(b).map(Integer::from));
        assert_eq!((x.cmp(&y), x.partial_cmp(&b)), (a.cmp(&b), a.partial_cmp(&b)));
        assert_eq!(u64::try_from(&x * &y).ok(), u64::try_from(a * b).ok());
        assert_eq!((a * b).to_string().parse(), Ok(x * y));
    }
    QuickCheck::new().rng(Gen::from_size_and_seed(99, 1)).quickcheck(property as fn(i64, i64));
}

#[test]
fn bad_text_names_its_place() {
    for (text, place) in [("", 1), ("-", 2), ("1_000", 2), ("+-1", 2), ("12é", 3)] {
        let error = text.parse::<Integer>().unwrap_err();
        assert_eq!(error.to_string(), format!("expected a decimal digit at character {place}"));
    }
}

#[cfg(feature = "serde")]
#[test]
fn the_stored_form_is_a_decimal_string() {
    let (number, stored) = (-Integer::from(2).pow(70), r#""-1180591620717411303424""#);
    assert_eq!(serde_json::to_string(&number).unwrap(), stored);
    assert_eq!(serde_json::from_str::<Integer>(stored).unwrap(), number);
}
