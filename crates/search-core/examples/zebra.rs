//! Who drinks water, and who owns the zebra? Each variable is the house that something is in.

use std::error::Error;

use search_core::constraints::{Problem, Variable};

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", answer()?);
    Ok(())
}

fn answer() -> Result<String, Box<dyn Error>> {
    let mut problem = Problem::new();
    let mut one_per_house = || -> Result<[Variable<u8>; 5], Box<dyn Error>> {
        let things = problem.variables(1..=5)?; // 1. There are five houses.
        problem.all_different(things)?;
        Ok(things)
    };
    let people @ [englishman, spaniard, ukrainian, norwegian, japanese] = one_per_house()?;
    let [red, green, ivory, yellow, blue] = one_per_house()?;
    let [dog, snails, fox, horse, zebra] = one_per_house()?;
    let [coffee, tea, milk, orange_juice, water] = one_per_house()?;
    let [old_gold, kools, chesterfields, lucky_strike, parliaments] = one_per_house()?;

    let same_house = |a: &u8, b: &u8| a == b;
    let next_door = |a: &u8, b: &u8| a.abs_diff(*b) == 1;
    problem.relate(englishman, red, same_house)?; // 2
    problem.relate(spaniard, dog, same_house)?; // 3
    problem.relate(coffee, green, same_house)?; // 4
    problem.relate(ukrainian, tea, same_house)?; // 5
    problem.relate(green, ivory, |&green, &ivory| green == ivory + 1)?; // 6
    problem.relate(old_gold, snails, same_house)?; // 7
    problem.relate(kools, yellow, same_house)?; // 8
    problem.require(milk, |&house| house == 3)?; // 9
    problem.require(norwegian, |&house| house == 1)?; // 10
    problem.relate(chesterfields, fox, next_door)?; // 11
    problem.relate(kools, horse, next_door)?; // 12
    problem.relate(lucky_strike, orange_juice, same_house)?; // 13
    problem.relate(japanese, parliaments, same_house)?; // 14
    problem.relate(norwegian, blue, next_door)?; // 15

    let solution = problem.solve()?;
    let names = ["Englishman", "Spaniard", "Ukrainian", "Norwegian", "Japanese"];
    let who = |thing| {
        (0..5).find(|&it| solution[people[it]] == solution[thing]).map_or("", |it| names[it])
    };
    let count = problem.count()?;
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
