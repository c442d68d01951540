//! A Nine Men's Morris engine.
