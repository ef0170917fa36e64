//! Somebody who joins a channel from a browser, by a link.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Check, Invalid, within};

const LONGEST_S: u32 = 31 * 86_400;

/// Their name is that of their `whip` source, and of the bus that they hear.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Guest {
    /// Their link stops working then, even while they are on air.
    #[schema(value_type = String, format = DateTime)]
    pub expires: Timestamp,
    /// Tells their link from earlier ones.
    pub link: u32,
    /// The name of the token that invited them. Their link ends with it.
    pub invited_by: String,
}

impl Check for Guest {}

/// How long a guest's link is to work.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Invitation {
    /// From now. It must last until they have left the air.
    #[serde(default = "a_day")]
    #[schema(minimum = 1, maximum = 2_678_400, default = 86_400)]
    pub valid_for_s: u32,
}

fn a_day() -> u32 {
    86_400
}

impl Invitation {
    pub fn guest(&self, link: u32, invited_by: String) -> Guest {
        let expires = Timestamp::from_second(Timestamp::now().as_second() + 1 + i64::from(self.valid_for_s));
        Guest { expires: expires.expect("within a month"), link, invited_by }
    }
}

impl Check for Invitation {
    fn check(&self) -> Result<(), Invalid> {
        within("valid_for_s", self.valid_for_s, 1..=LONGEST_S)
    }
}
