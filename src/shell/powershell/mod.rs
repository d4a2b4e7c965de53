use super::Context;
use crate::effects::{Analysis, Cause, Kind};

pub fn analyse(_text: &str, _context: &Context, analysis: &mut Analysis) {
    analysis.concern(Kind::Protected, Cause::Unparsable, "");
}
