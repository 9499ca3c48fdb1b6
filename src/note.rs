//! What a step that succeeded has to tell the user.

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Note {
    /// A title and its figure, for the report.
    Figure(&'static str, String),
    Remark(String),
    Warning(String),
}
