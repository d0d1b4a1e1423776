//! Who drinks water, and who owns the zebra? Each variable is the house that something is in.

use std::error::Error;

use search_core::constraints::{Model, Variable};

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", answer()?);
    Ok(())
}

fn answer() -> Result<String, Box<dyn Error>> {
    let mut model = Model::new();
    let mut one_per_house = || -> Result<[Variable<u8>; 5], Box<dyn Error>> {
        let things = model.variables(1..=5)?; // 1. There are five houses.
        model.all_different(things)?;
        Ok(things)
    };
    let people @ [englishman, spaniard, ukrainian, norwegian, japanese] = one_per_house()?;
    let [red, green, ivory, yellow, blue] = one_per_house()?;
    let [dog, snails, fox, horse, zebra] = one_per_house()?;
    let [coffee, tea, milk, orange_juice, water] = one_per_house()?;
    let [old_gold, kools, chesterfields, lucky_strike, parliaments] = one_per_house()?;

    let same_house = |a: &u8, b: &u8| a == b;
    let next_door = |a: &u8, b: &u8| a.abs_diff(*b) == 1;
    model.relate(englishman, red, same_house)?; // 2
    model.relate(spaniard, dog, same_house)?; // 3
    model.relate(coffee, green, same_house)?; // 4
    model.relate(ukrainian, tea, same_house)?; // 5
    model.relate(green, ivory, |&green, &ivory| green == ivory + 1)?; // 6
    model.relate(old_gold, snails, same_house)?; // 7
    model.relate(kools, yellow, same_house)?; // 8
    model.require(milk, |&house| house == 3)?; // 9
    model.require(norwegian, |&house| house == 1)?; // 10
    model.relate(chesterfields, fox, next_door)?; // 11
    model.relate(kools, horse, next_door)?; // 12
    model.relate(lucky_strike, orange_juice, same_house)?; // 13
    model.relate(japanese, parliaments, same_house)?; // 14
    model.relate(norwegian, blue, next_door)?; // 15

    let solution = model.solve()?;
    let names = ["Englishman", "Spaniard", "Ukrainian", "Norwegian", "Japanese"];
    let who = |thing| {
        (0..5).find(|&it| solution[people[it]] == solution[thing]).map_or("", |it| names[it])
    };
    let count = model.count()?;
    Ok(format!(
        "The {} drinks water, and the {} owns the zebra. Solutions: {count}.",
        who(water),
        who(zebra)
    ))
}

#[test]
fn the_published_answer_is_the_only_one() {
    let expected = "The Norwegian drinks water, and the Japanese owns the zebra. Solutions: 1.";
    assert_eq!(answer().unwrap(), expected);
}
