//! Ruby: a class may be made by a call with a block, as in `Point = Data.define(:x, :y) do`.

use crate::analysis::guide::hooks::{Block, GuideHooks};
use crate::analysis::guide::item::Item;
use crate::base::Traits;

pub struct Ruby;

impl GuideHooks for Ruby {
    fn is_object(&self, item: Item) -> bool {
        item.has(Traits::MAKES_CLASS)
    }

    /// The call's arguments are the class's fields or its superclass, so they are shown.
    fn block(&self, item: Item) -> Option<Block> {
        if !self.is_object(item) {
            return None;
        }
        let (tokens, value) = (item.tokens(), item.shape().body.clone());
        let opener = item.find(&["do", "{"], value.clone())?;
        let spaced = |at: usize| [if tokens.touches_previous(at) { "" } else { " " }, tokens.text(at)];
        let call: String = (value.start..opener).flat_map(spaced).collect();
        Some(Block { start: format!(" = {} do", call.trim_start()), end: "end".into() })
    }
}
