//! The roles that count, as flags, `locscope.toml` and Python name them.

use crate::base::Role;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roles(pub Vec<Role>);

impl Default for Roles {
    fn default() -> Self {
        Self(Role::COUNTED.to_vec())
    }
}

impl Roles {
    /// What counts in a score where no role is named.
    pub fn scored() -> Self {
        Self(Role::SCORED.to_vec())
    }

    /// Each name is that of a role, or `all`. Case and surrounding spaces do not matter.
    pub fn named<'n>(names: impl IntoIterator<Item = &'n str>) -> Result<Self, String> {
        let (mut roles, mut is_all) = (Vec::new(), false);
        for name in names.into_iter().map(|name| name.trim().to_lowercase()) {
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
}

impl std::str::FromStr for Roles {
    type Err = String;

    /// Reads names that are separated by commas.
    fn from_str(names: &str) -> Result<Self, String> {
        Self::named(names.split(','))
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
