use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a file, or a definition inside it, is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, JsonSchema, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    Source,
    Test,
    Docs,
    Generated,
    Vendored,
    Config,
}

impl Role {
    pub const ALL: &[Self] = &[Self::Source, Self::Test, Self::Docs, Self::Generated, Self::Vendored, Self::Config];
    /// What a score counts by default. Harnesses edit the configuration, and tools write what is generated.
    pub const SCORED: &[Self] = &[Self::Source];
    /// What guides and rankings take in by default: all but tests and docs.
    pub const COUNTED: &[Self] = &[Self::Source, Self::Generated, Self::Vendored, Self::Config];

    /// As spelled in flags and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Source => "source",
            Self::Test => "test",
            Self::Docs => "docs",
            Self::Generated => "generated",
            Self::Vendored => "vendored",
            Self::Config => "config",
        }
    }
}

/// Some roles, as flags, `locscope.toml` and Python name them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "RoleNames")]
pub struct Roles(pub Vec<Role>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected \"all\" or a list of roles")]
enum RoleNames {
    Joined(String),
    Listed(Vec<String>),
}

impl Roles {
    /// Each name is that of a role, or `all`. Case and surrounding spaces do not matter.
    fn named<'n>(names: impl Iterator<Item = &'n str>) -> Result<Self, String> {
        let (mut roles, mut is_all) = (Vec::new(), false);
        for name in names.map(|name| name.trim().to_lowercase()) {
            if name == "all" {
                is_all = true;
            } else if let Some(&role) = Role::ALL.iter().find(|role| role.name() == name) {
                roles.push(role);
            } else {
                let known: Vec<_> = Role::ALL.iter().map(|role| role.name()).collect();
                return Err(format!("unknown role `{name}`, expected `all` or some of {}", known.join(", ")));
            }
        }
        Ok(Self(if is_all { Role::ALL.to_vec() } else { roles }))
    }

    /// Those that were named, or else `default`.
    pub fn or<'r>(named: &'r Option<Self>, default: &'r [Role]) -> &'r [Role] {
        named.as_ref().map_or(default, |roles| &roles.0)
    }
}

impl std::str::FromStr for Roles {
    type Err = String;

    /// Reads names that are separated by commas.
    fn from_str(names: &str) -> Result<Self, String> {
        Self::named(names.split(','))
    }
}

impl TryFrom<RoleNames> for Roles {
    type Error = String;

    fn try_from(names: RoleNames) -> Result<Self, String> {
        match names {
            RoleNames::Joined(names) => names.parse(),
            RoleNames::Listed(names) => Self::named(names.iter().map(String::as_str)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_leniently_and_an_unknown_one_is_refused() {
        assert_eq!("Source, test".parse(), Ok(Roles(vec![Role::Source, Role::Test])));
        assert_eq!("docs,all".parse(), Ok(Roles(Role::ALL.to_vec())));
        assert!("source,sauce".parse::<Roles>().unwrap_err().contains("`sauce`"));
    }
}
