//! Reading and writing games and positions.

mod layouts;
mod positions;
mod records;
