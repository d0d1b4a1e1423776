//! Reading a stored witness. Only its form is checked, as its graph isn't stored with it.

use std::hash::Hash;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::{Mycielski, Refutation, Weights, Witness};

impl<'de, V: Deserialize<'de> + Clone + Eq + Hash> Deserialize<'de> for Witness<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename = "Witness", rename_all = "snake_case")]
        enum Stored<V> {
            Clique(Vec<V>),
            OddCycle(Vec<V>),
            Mycielski(Mycielski<V>),
            Exhausted(usize),
            Refutation(Refutation<V>),
            Weights(Weights<V>),
        }

        let (witness, rule) = match Stored::deserialize(deserializer)? {
            Stored::Clique(vertices) => (Self::Clique(vertices), "a clique can't repeat a vertex"),
            Stored::OddCycle(ring) => (Self::OddCycle(ring), "the cycle must be odd"),
            Stored::Mycielski(graph) => return Ok(Self::Mycielski(graph)),
            Stored::Exhausted(too_few) => return Ok(Self::Exhausted(too_few)),
            Stored::Refutation(proof) => (Self::Refutation(proof), "the refutation is malformed"),
            Stored::Weights(proof) => (Self::Weights(proof), "the weights are malformed"),
        };
        witness.check_form().map(|()| witness).map_err(|_| D::Error::custom(rule))
    }
}

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Mycielski<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename = "Mycielski", deny_unknown_fields)]
        struct Stored<V> {
            clique_size: usize,
            layers: Vec<usize>,
            vertices: Vec<V>,
        }

        let Stored { clique_size, layers, vertices } = Stored::deserialize(deserializer)?;
        if clique_size == 0 || layers.contains(&0) {
            return Err(D::Error::custom("the clique needs a vertex, and each step a layer"));
        }
        let order = layers.iter().try_fold(clique_size, |order, copies| {
            order.checked_mul(copies.checked_add(1)?)?.checked_add(1)
        });
        if order != Some(vertices.len()) {
            return Err(D::Error::custom("the number of vertices doesn't fit the layers"));
        }
        Ok(Self { clique_size, layers, vertices })
    }
}
