//! The version that every document carries.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub const SCHEMA: u32 = 1;

#[derive(Serialize, JsonSchema, Deserialize)]
pub struct Document<B> {
    pub schema: u32,
    #[serde(flatten)]
    pub body: B,
}

impl<B> From<B> for Document<B> {
    fn from(body: B) -> Self {
        Self { schema: SCHEMA, body }
    }
}
