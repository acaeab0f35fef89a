//! Reads the JSON files that people hand to the simulator.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::marker::PhantomData;
use std::path::Path;

use crate::fault::{Fault, FileError};
use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeOwned, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// The largest scene file or recording that is read.
pub const MAX_FILE_BYTES: usize = 8 << 20;

/// Reads a file and hands its bytes to `parse`, which must refuse more than [`MAX_FILE_BYTES`].
pub(crate) fn load<T>(path: &Path, parse: fn(&[u8]) -> Result<T, Fault>) -> Result<T, FileError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Fault::new("", error))
        .and_then(|_| parse(&bytes))
        .map_err(|fault| fault.in_file(path))
}

/// Parses a JSON object from UTF-8, or from UTF-16 with a byte order mark.
pub(crate) fn parse_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Fault> {
    if bytes.len() > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        return Err(Fault::new("", format!("over the limit of {limit} MiB")));
    }
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        let before = text
            .chars()
            .take_while(|&c| c != char::REPLACEMENT_CHARACTER);
        let line = before.filter(|&c| c == '\n').count() + 1;
        let cause = format!("not {} text; save the file as UTF-8", encoding.name());
        return Err(Fault::new(format!("line {line}"), cause));
    }
    let mut json = serde_json::Deserializer::from_str(&text);
    let value = deserialize(&mut json)?;
    json.end().map_err(|error| Fault::new("", error))?;
    Ok(value)
}

/// Deserializes a JSON object, and keeps the path to a value that is wrong.
pub(crate) fn deserialize<'de, T: Deserialize<'de>>(
    json: impl Deserializer<'de, Error = serde_json::Error>,
) -> Result<T, Fault> {
    match serde_path_to_error::deserialize(json) {
        Ok(Object(value)) => Ok(value),
        Err(error) => {
            let path = error.path().to_string();
            let place = path.trim_end_matches(['.', '?']);
            // Serde speaks of Rust's types, and of its parser's state.
            let cause = (error.inner().to_string())
                .replace("EOF while parsing", "the file is cut off in")
                .replace("expected f64", "expected a number")
                .replace("trailing characters", "too many values in the list");
            Err(Fault::new(place, cause))
        }
    }
}

/// Converts each entry of the list under `key`, and adds the entry's place to a fault.
pub(crate) fn each<T, U>(
    key: &str,
    entries: impl IntoIterator<Item = T>,
    mut convert: impl FnMut(T) -> Result<U, Fault>,
) -> Result<Vec<U>, Fault> {
    let entries = entries.into_iter().enumerate();
    entries
        .map(|(index, entry)| {
            convert(entry).map_err(|fault| fault.under(format!("{key}[{index}]")))
        })
        .collect()
}

/// A struct that must be written as a JSON object. Serde alone would also fill it from a list.
pub(crate) struct Object<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Keys<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Keys<T> {
            type Value = T;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
                T::deserialize(MapAccessDeserializer::new(map))
            }
        }

        deserializer.deserialize_map(Keys(PhantomData)).map(Object)
    }
}

/// A count or an index. Programs that have only one type of number may write it as `120.0`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Whole(pub u32);

impl TryFrom<f64> for Whole {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let whole = number as u32;
        let cause = || format!("{number:?} is not a whole number from 0 to {}", u32::MAX);
        (f64::from(whole) == number)
            .then_some(Self(whole))
            .ok_or_else(cause)
    }
}

/// Reads a key that may be left out but may not be `null`, which is how JavaScript writes NaN.
pub(crate) fn given<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}
