//! Solves the game.
