//! Counts, prices and times, as harnesses and logs write them.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use serde_json::Value;

/// Tables write a number as text.
pub fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.parse().ok()).filter(|number| number.is_finite())
}

/// Tables write a whole number as `10.0`.
pub fn count(value: &Value) -> Option<u64> {
    let whole = || number(value).filter(|number| *number >= 0.0 && number.fract() == 0.0);
    value.as_u64().or_else(|| whole().map(|number| number as u64))
}

/// Harnesses write 0 for what they did not measure, such as the cost of a model whose price they lack.
pub fn measured(value: &Value) -> Option<f64> {
    number(value).filter(|number| *number > 0.0)
}

/// Seconds since 1970. A time without a zone is taken as UTC, which leaves the span between two of them right.
pub fn instant(value: &Value) -> Option<f64> {
    /// As seconds, this is the year 5138. As milliseconds, it is 1973.
    const LEAST_MILLISECONDS: f64 = 1e11;
    let Some(text) = value.as_str() else {
        return measured(value).map(|number| if number < LEAST_MILLISECONDS { number } else { number / 1000.0 });
    };
    let without_zone = || TimeZone::UTC.to_timestamp(text.parse::<DateTime>().ok()?).ok();
    Some(text.parse::<Timestamp>().ok().or_else(without_zone)?.as_duration().as_secs_f64())
}
