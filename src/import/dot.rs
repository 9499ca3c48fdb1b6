//! PTM's topology.dot: a graph with an edge `"host":"port" -- "host":"port"` for each cable.

use std::borrow::Cow;

use super::ReadOptions;
use super::alias::is_among;
use super::links::{self, Link};
use super::listing::{End, Listing, too_many};
use super::place::on_line;
use crate::{Result, limits};

#[derive(Debug, PartialEq)]
enum Token<'a> {
    Name(Cow<'a, str>),
    Edge,
    Mark(char),
    /// A quotation or comment that is never closed.
    Unclosed,
}

/// The tokens of the text, each with its line.
struct Tokens<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Tokens<'a> {
    fn of(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    fn take_text(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
        taken
    }

    fn unclosed(&mut self) -> Token<'a> {
        self.rest = "";
        Token::Unclosed
    }

    fn quotation(&mut self) -> Token<'a> {
        let mut is_escaped = true;
        let end = self.rest.find(|letter: char| {
            let was_escaped = std::mem::replace(&mut is_escaped, false);
            is_escaped = letter == '\\' && !was_escaped;
            letter == '"' && !was_escaped
        });
        let Some(end) = end else { return self.unclosed() };
        let name = self.take_text(end + 1)[1..end].trim();
        if !name.contains('\\') {
            return Token::Name(name.into());
        }
        let parts: Vec<String> =
            name.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect();
        Token::Name(parts.join("\\").into())
    }

    /// A name without quotes. People leave `sw-a` and `1/2` bare, though DOT does not allow it.
    fn word(&mut self) -> &'a str {
        let ends = |&(at, letter): &(usize, char)| {
            letter.is_whitespace()
                || MARKS.contains(letter)
                || letter == '"'
                || ["--", "->", "//", "/*"].iter().any(|next| self.rest[at..].starts_with(next))
        };
        self.take_text(
            self.rest.char_indices().skip(1).find(ends).map_or(self.rest.len(), |end| end.0),
        )
    }
}

const MARKS: &str = "{}[];:=,";

impl<'a> Iterator for Tokens<'a> {
    type Item = (Token<'a>, usize);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.take_text(self.rest.len() - self.rest.trim_start().len());
            let (first, line) = (self.rest.chars().next()?, self.line);
            let token = if first == '#' || self.rest.starts_with("//") {
                self.take_text(self.rest.find('\n').unwrap_or(self.rest.len()));
                continue;
            } else if self.rest.starts_with("/*") {
                let Some(end) = self.rest[2..].find("*/") else {
                    return Some((self.unclosed(), line));
                };
                self.take_text(end + 4);
                continue;
            } else if self.rest.starts_with("--") || self.rest.starts_with("->") {
                self.take_text(2);
                Token::Edge
            } else if MARKS.contains(first) {
                self.take_text(1);
                Token::Mark(first)
            } else if first == '"' {
                self.quotation()
            } else {
                Token::Name(self.word().into())
            };
            return Some((token, line));
        }
    }
}

pub(super) fn is_graph(text: &str) -> bool {
    let start: Vec<Token> = Tokens::of(text).take(4).map(|token| token.0).collect();
    let is_keyword = |token: &Token| matches!(token, Token::Name(word) if is_among(&["graph", "digraph", "strict"], word));
    start.first().is_some_and(is_keyword) && start.contains(&Token::Mark('{'))
}

/// A device and its port, which is empty if the graph gives none.
type Vertex<'a> = [Cow<'a, str>; 2];

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Listing> {
    let mut listing = Listing { reading: "a DOT graph".into(), ..Listing::default() };
    let edges = edges(text, &mut listing)?;
    let links = edges.iter().map(|(ends, line)| Link {
        ends: ends.each_ref().map(|[device, socket]| End { device, socket }),
        details: None,
        line: *line,
    });
    links::add(links.collect(), &mut listing, options)?;
    Ok(listing)
}

fn edges<'a>(text: &'a str, listing: &mut Listing) -> Result<Vec<([Vertex<'a>; 2], usize)>> {
    const HINT: &str = r#"write each cable as in `"n01":"eth1" -- "sw1":"swp7"`"#;
    let (mut tokens, mut edges) = (Tokens::of(text).peekable(), Vec::new());
    // The vertex just read, and the one before a `--` that waits for its other end.
    let (mut last, mut open): (Option<Vertex>, Option<Vertex>) = (None, None);
    let (mut depth, mut last_line, mut is_loose) = (0_i64, 1, false);
    while let Some((token, line)) = tokens.next() {
        let mut fault = None;
        if std::mem::take(&mut is_loose) && !matches!(token, Token::Edge | Token::Mark('[')) {
            listing
                .errors
                .add(on_line(last_line, "a port here has no `--` to another").hint(HINT))?;
        }
        match token {
            Token::Name(device) => {
                let mut vertex = [device, Cow::Borrowed("")];
                while tokens.next_if(|next| next.0 == Token::Mark(':')).is_some() {
                    match tokens.next_if(|next| matches!(next.0, Token::Name(_))) {
                        // A further part is a compass point.
                        Some((Token::Name(port), _)) if vertex[1].is_empty() => vertex[1] = port,
                        Some(_) => {}
                        None => fault = Some("a `:` has no port after it"),
                    }
                }
                is_loose = open.is_none() && !vertex[1].is_empty();
                edges.extend(open.take().map(|from| ([from, vertex.clone()], line)));
                last = Some(vertex);
            }
            Token::Edge => {
                open = last.take();
                fault = open.is_none().then_some("a `--` has no device before it");
            }
            Token::Unclosed => fault = Some("a quotation mark or comment is never closed"),
            Token::Mark(mark) => {
                last = None;
                fault = open.take().map(|_| "a `--` has no device after it");
                depth += i64::from(mark == '{') - i64::from(mark == '}');
                if mark == '[' {
                    tokens.find(|token| token.0 == Token::Mark(']'));
                }
            }
        }
        last_line = line;
        fault.map_or(Ok(()), |fault| listing.errors.add(on_line(line, fault).hint(HINT)))?;
        if edges.len() > limits::CABLES {
            return Err(too_many(limits::CABLES, "cables"));
        }
    }
    if depth != 0 {
        listing.errors.add(
            on_line(last_line, "the graph does not end with `}`")
                .hint("check that the file is whole"),
        )?;
    }
    Ok(edges)
}
