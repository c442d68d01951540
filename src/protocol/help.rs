//! The answer to `help`.

pub(super) const HELP: &str = "\
mylly plays Nine Men's Morris. Moves are written d6, d6-d5 and d6-d5xb4.
  uci                          name the engine and list its options
  isready                      wait for the engine
  setoption name N [value V]   set an option, such as Hash or Rules
  ucinewgame                   forget earlier searches and clear the board
  position startpos|fen F [moves M...]
                               set up a game
  moves                        list the legal moves
  moves M...                   play moves
  undo [N]                     take back one turn, or N
  go [limits]                  search: depth, nodes, movetime, mate, wtime, btime,
                               winc, binc, movestogo, searchmoves, infinite, ponder
  stop, ponderhit              end the search, or end pondering
  fen, status, d, eval         show the position, result, diagram or evaluation
  state                        give the whole game as one line of JSON
  probe                        list each move's exact value, from the tables
  perft N                      count the lines of N turns
  bench                        search fixed positions, as mylly bench does
  debug on|off, help, quit
The manual is protocol.md; mylly --help lists what else the program does.";
