### The English messages, from which the other languages are translated.
### A message may hold text, variables and selectors. An argument that is true or false is `yes` or `no`.

## The rules in words

manual-aim =
    Make mills to take your opponent's men. You win when he is down to { $count ->
        [2] two
        [3] three
       *[other] four
    } men{ $blocks ->
        [yes] , or cannot move
       *[no] {""}
    }.
manual-placing = White starts, and you take turns to place a man on a free point.
manual-sliding = With all your men placed, slide one along a line to the next free point.
manual-mills = Three of your men in a row on a drawn line are a mill. Each time you close one, you take an enemy man off the board, even while placing.
manual-mills-moving = Three of your men in a row on a drawn line are a mill. When you close one by moving a man, you take an enemy man off the board.
manual-reopening = A mill may be opened and closed again.
manual-double-mills = A mill may be opened and closed again. A man that closes one at each step back and forth makes a double mill, which usually wins.
rule-Men = Each side has { $count } men.
rule-Diagonals-true = The four diagonals are lines too.
rule-Flying-false = Nobody flies: even with few men left, you slide.
rule-Flying-true = With only { $count } men left you may fly: move a man to any free point.
rule-SlideWhilePlacing-true = Instead of placing a man from your hand, you may slide one.
rule-TakeFromMills-never = A man in a mill is never taken.
rule-TakeFromMills-when-all = A man in a mill is safe, unless all are in mills.
rule-TakeFromMills-always = Any man may be taken, even from a mill.
rule-CapturePerMill-true = A move that closes several mills takes a man for each.
rule-FullBoard-loss = On a full board the side to move is blocked.
rule-FullBoard-draw = A full board is a draw.
rule-FullBoard-white-loses = On a full board White loses.
rule-FullBoard-white-removes-first = On a full board each side removes an enemy man, White first.
rule-FullBoard-black-removes-first = On a full board each side removes an enemy man, Black first.
rule-FullBoard-one-removes = On a full board the side that would slide first removes an enemy man, and the other slides.
rule-QuietLimit = The game is drawn after { $count } turns in a row with no man placed or taken.
rule-EndgameQuietLimit = While either side has three men, { $count } such turns draw.
rule-Repetition-true = The game is drawn when a position stands for the third time.
rule-FewestMen = A side with fewer than { $count } men has lost.
rule-PlacingMill-from-hand = A mill closed by a placement takes a man from the enemy's hand, if he has one there.
rule-PlacingMill-from-hand-and-again = A mill closed by a placement takes a man from the enemy's hand, if he has one there, and then you play again.
rule-PlacingMill-marks = A man taken while you are placing leaves a mark, and nobody may enter that point until placing ends.
rule-PlacingMill-settlement = A mill closed by a placement takes nothing. When placing ends, each side removes as many enemy men as the side with fewer mills has mills, but at least one, and the side with more mills removes one more. If there are no mills, each removes one of its own.
rule-Blocked-loses = A side that cannot move has lost.
rule-Blocked-passes = A side that cannot move passes.
rule-Blocked-removes-and-moves = A side that cannot move removes an enemy man next to one of its own, and then moves.
rule-Blocked-removes = A side that cannot move removes an enemy man next to one of its own, as its turn.
rule-Blocked-draws = If a side cannot move, the game is drawn.
rule-Blocked-both-remove = If a side cannot move, each side removes an enemy man next to one of its own.
rule-BlackSlidesFirst-true = When placing ends, Black moves first.
rule-BanReturn-true = A man that has just closed a mill may not go straight back to close another.
rule-OneTimeMills-true = A mill takes nothing if all its points have been in your earlier mills.
rule-StopAtTwoFree-true = With twelve men, placing ends when only two points are free.
rule-Custodian-true = Custodian: a man that closes in an enemy between himself and a friend on one line takes him.
rule-Intervention-true = Intervention: a man that steps between two enemies on one line takes both.
rule-Leap-true = Leap: after placing, a man may jump along a line over an enemy to the free point beyond, and takes him.
capture-Custodian = Custodian
capture-Intervention = Intervention
capture-Leap = Leap
rule-OnRings-false = { $capture } does not count along the rings.
rule-OnCross-false = { $capture } does not count on the four lines across the rings.
rule-OnDiagonals-false = { $capture } does not count on diagonals.
rule-WhilePlacing-false = { $capture } does not count while you are placing.
rule-WhileMoving-false = { $capture } counts only for a placement.
rule-OnlyWithThree-true = { $capture } after placing is only for a side with three men.
preset-standard = Nine Men's Morris
preset-mylly = Nine Men's Morris, safe mills
preset-noflying = Nine Men's Morris, no flying
preset-lasker = Lasker Morris
preset-twelve = Twelve Men's Morris
preset-morabaraba-gar = Morabaraba, accepted rules
preset-one-time-mill = One-time mill

## How a game ends, with no full stop

won-two-men = { $winner } wins: { $loser } has two men left
won-too-few = { $winner } wins: { $loser } has fewer than { $count } men left
won-blocked = { $winner } wins: { $loser } cannot move
won-on-time = { $winner } wins: { $loser } has run out of time
won-resigned = { $winner } wins: { $loser } has resigned
drawn-repetition = Drawn: a position has stood three times
drawn-quiet = Drawn: too many moves with no capture
drawn-full = Drawn: the board is full
drawn-blocked = Drawn: a side cannot move
drawn-agreed = Drawn by agreement

## Why something is refused

refused-take-first = First take one of the ringed men.
refused-occupied = { $point } is occupied. Choose a free point.
refused-empty-hand = All your men are placed. Pick one up and move him.
refused-must-place = You still have men in hand. Place one on a free point.
refused-no-man = Choose one of { $side }'s men: there is none on { $point }.
refused-too-far = { $point } is too far. Slide along a line to the next free point.
refused-no-mill = You have no man to take now. Close a mill first.
refused-in-mill = The man on { $point } stands in a mill. Take one of the ringed men.
refused-barred = { $point } is barred until placing ends. Choose another point.
refused-banned = A man that has just closed a mill may not go straight back to close another. Make another move.
refused-not-next = The man on { $point } is not next to one of { $side }'s. Take one of the ringed men.
refused-not-caught = The man on { $point } has not been caught. Take one of the ringed men.
game-over = the game is over
engines-turn = it is the engine's turn
moved-on = the game has moved on
nothing-to-undo = there is no move to take back
too-many-turns = the board takes games of { $count } turns at most
too-many-games = there are more than { $count } games: split the file
too-large = That is more than 4 MiB. Split the file.
too-deep = Variations nest { $count } deep at most. Make this line the main line first.
gone = mylly does not answer at this address. If it has stopped, start it again.
cannot-save = This is not saved, so export it to be safe. { $cause }

## What is wrong with a file, a position or an engine. `$detail` is in English, and says all that
## there is to say. Another language gives the gist, and adds the detail in brackets where the gist
## is not enough to mend the fault by.

in-line = line { $number }: { $text }
in-game = game { $number }: { $text }
in-move = move { $number }, { $side }: { $text }
illegal-move = { $move } is illegal: { $why }
illegal-occupied = { $point } is occupied
illegal-empty-hand = all the men are placed already
illegal-must-place = there are still men in hand
illegal-no-man = { $side } has no man on { $point }
illegal-too-far = { $point } is too far
illegal-no-mill = no mill is closed, so no man can be taken
illegal-in-mill = the man on { $point } stands in a mill
illegal-must-take = a mill is closed, and must take a man
legal-under = { $text }. The game is legal under the rules { $rules }: choose them in Set up, and open it again
unknown-rules = mylly lacks the rules { $name }. To try others, choose them in Set up, and open the game again
open-variation = the variation that begins here is never closed
setup-too-many = too many men: { $side } has { $count } on the board and in hand, and the rules give { $limit }
setup-too-few = both sides have too few men to play on
bad-move = { $detail }
bad-position = { $detail }
bad-setup = { $detail }
bad-rules = { $detail }
bad-text = { $detail }
late-start = { $detail }
open-comment = { $detail }
bad-tag = { $detail }
bad-json = { $detail }
note-skipped = skipped { $text }
note-rules = the rules { $name } are not known, and are taken as { $rules }
note-result = the record says { $stated }, but the rules say { $result }
note-open-turn = the game stops while a man is still to be taken
note-passed-draw = play goes on after a draw by rule
note-variation = kept as a comment a variation of { $move }: { $text }
note-encoding = { $detail }
note-numbers = { $detail }
note-last-move = { $detail }
note-two-tags = { $detail }
note-new-game = { $detail }
note-result-tag = { $detail }
note-result-words = { $detail }
note-fields = { $detail }
note-more-text = { $detail }
engine-failed =
    { $name } { $kind ->
        [unsupported] cannot play this
       *[other] has failed
    }: { $detail }

## The sentences of a review. `report/annotation.rs` must still recognise their English.

plain = { $text }
sentence = { $text }.
both = { $one } and { $other }
side-with-name = { $side } ({ $name })
standing-won =
    { $sure ->
        [yes] won
       *[no] probably won
    } for { $side }
standing-drawn =
    { $sure ->
        [yes] drawn
       *[no] probably drawn
    }
blame =
    { $sure ->
        [yes] throws
       *[no] probably throws
    } away { $what }
thrown-win = the win
thrown-draw = the draw
thrown-both = the win and the draw
thrown-wins =
    { $count } { $count ->
        [one] win
       *[other] wins
    } ({ $moves })
thrown-draws =
    { $count } { $count ->
        [one] draw
       *[other] draws
    } ({ $moves })
thrown-nothing = nothing
at-move = at { $move }
between-moves = between { $first } and { $last }
decided-by-move = The deciding move is { $side }'s { $move }, which { $blame }. Best was { $best }.
decided-in-span =
    The game was decided { $place }, where { $side } { $sure ->
        [yes] threw
       *[no] probably threw
    } away { $what }{ $guesses ->
        [yes] , perhaps with { $move }
       *[no] {""}
    }.
decided-unclear = No move stands out as the one that decided the game.
decided-by-none =
    No move decided the game: it was { $standing } { $book ->
        [yes] from the end of its opening
       *[no] throughout
    }.
record-stops = The record stops in a position that is { $standing }.
game-ended = The game ended { $result } in a position that is { $standing }.
game-ended-by = The game ended { $result } in a position that is { $standing }: { $reason }.
termination-time = time ran out
termination-crash = an engine crashed
termination-stall = an engine stopped answering
termination-no-start = an engine did not start
termination-illegal-move = an illegal move was played
termination-false-none = an engine gave no move, though it had one
termination-abandoned = it was abandoned
termination-rules = a rule was broken
termination-adjudication = it was adjudicated
player-summary =
    { $name } made { $count } { $count ->
        [one] move
       *[other] moves
    } and { $sure ->
        [yes] threw
       *[no] probably threw
    } away { $thrown }.
review-exact = Values are exact.
review-estimated = Values and verdicts are estimates by the search, in men.
review-partly-exact =
    Values and verdicts are estimates by the search, in men, but exact for { $count } { $count ->
        [one] move
       *[other] moves
    }.
why-best = { $move } { $motif }.
why-allows = The move played allows { $move }, which { $motif }.
motif-closes = closes a mill
motif-blocks = blocks a mill
motif-two-threats = threatens two mills
motif-double-mill = opens a double mill
motif-shuts-in = shuts all the enemy men in
motif-one-move = leaves the enemy only one move

## The board

call-mill = Mill!
call-double-mill = Double mill!
in-hand = { $count } in hand
men-left =
    { $count } men{ $flying ->
        [yes] , flying
       *[no] {""}
    }
you = You
human = Human
mylly-level = mylly level { $level }
point-white = white
point-black = black
point-barred = barred
point-empty = empty
point-place = place here
point-take = take him
point-reach = move here
point-move = can move
spoken-move = moves { $source } to { $target }
spoken-place = places on { $target }
spoken-take = takes { $points }
task-place =
    Place a man on a free point{ $slides ->
        [yes] , or slide one
       *[no] {""}
    }.
task-slide = Slide a man along a line to a free point.
task-fly = Your men fly: move one to any free point.
task-take =
    Take { $count ->
        [one] one of the ringed men
       *[other] { $count } men, one at a time, of those that are ringed
    }.
task-give-up =
    Give up { $count ->
        [one] one of the ringed men
       *[other] { $count } men, one at a time, of those that are ringed
    }.
removal-settled = Placing has ended, and the mills decide how many men each side takes.
removal-full = The board is full.
removal-no-mills = Placing has ended with no mills.
removal-blocked = A side is blocked.
value-win = win
value-draw = draw
value-loss = loss
value-win-in = win in { $count }
value-loss-in = loss in { $count }
value-cursed-win = cursed win
value-blessed-loss = blessed loss
short-cursed-win = cursed
short-blessed-loss = blessed
badge-win = W
badge-loss = L

## Play

your-move = Your move
side-to-move = { $side } to move
name-thinks = { $name } is thinking
aim-takes = Three in a row make a mill, which takes an enemy man.
aim-see-rules = Three in a row make a mill. The rules say what it earns.
repetition-near = One more return to this position draws.
quiet-limit-near =
    It is a draw after { $count } more { $count ->
        [one] turn
       *[other] turns
    } with no capture.
after-move = After { $move }
earlier-position = This is an earlier position.
back-to-game = Back to the game
a-draw = A draw
you-win = You win
name-wins = { $name } wins
play-again = Play again
review-the-game = Review the game
engine-stopped = The engine has stopped
try-again = Try again
change-players = Change players
paused = Paused
continue = Continue
saved = Saved
not-saved = Not saved
notice-followed = The game has gone on in another window or in the terminal, and the board has followed it.
notice-forked = This game is also open or changed elsewhere, so it goes on as a copy. Both are under Your games.
notice-restarted = { $name } had ended between its moves, and was started again.
move-loses =
    { $move } { $sure ->
        [yes] loses
       *[no] probably loses
    }
move-drops-win =
    { $move } { $sure ->
        [yes] lets
       *[no] probably lets
    } the win go
could-win =
    There was a move that { $sure ->
        [yes] wins
       *[no] probably wins
    }.
could-hold =
    There was a move that { $sure ->
        [yes] holds
       *[no] probably holds
    } the draw.
take-it-back = Take it back
play-on = Play on
try-move = Try { $move }
hint-exact = With best play it is a { $value }.
hint-estimate = mylly's estimate is { $value }, where 1 is a man.
resign-question = Resign this game for { $side }?
agree-a-draw = Agree a draw
a-person = A person
rank-beginner = beginner
rank-casual = casual
rank-strong = strong
rank-full = full strength
play-from-here = Play from this position
go-on = Go on
start = Start

## The site's store

export-all = Export all games and analyses
download-failed = A download has failed, so check the connection ({ $cause })
store-full = The browser's storage is full.
store-newer = The stored games are from a later release of mylly. Close all its tabs, and open it again.
store-refused = The browser refuses to store games ({ $cause }).

## Analyse, and Set up

about-level = About level
stands-better = { $side } stands better
probably-winning = { $side } is probably winning
drawn-at-best = A draw with best play
drawn-by-curse = A draw: a cursed win for { $side }
curse-explained = The limit on moves, or a repetition, comes before the win.
wins-in = { $side } wins in { $count }
wins-at-best = { $side } wins with best play
all-exact = Every value is exact.
partly-exact = That is exact, but some moves are estimated.
proved = The search has proved it.
all-estimated = Values are estimates, in men.
depth =
    depth { $depth }{ $done ->
        [yes] , done
       *[no] {""}
    }
thinking = thinking
no-score = no score
replies-lose = { $losing } of { $replies } replies lose
no-reply-loses = no reply loses
position-copied = The position is copied.
game-copied = The game is copied.
deleted = The moves are deleted. The arrow beside the bin brings them back.
sign-1 = good move
sign-2 = mistake
sign-3 = very good move
sign-4 = blunder
sign-5 = interesting move
sign-6 = dubious move
sign-7 = only move
sign-10 = level
sign-13 = unclear
sign-14 = White is slightly better
sign-15 = Black is slightly better
sign-16 = White is better
sign-17 = Black is better
sign-18 = White is winning
sign-19 = Black is winning
sign-146 = novelty
setup-headline = Set up a position
setup-task = Click a point to put a man on it, and again to take him off.
setup-over = The game is over here.

## Opening a game

open-a-game = Open a game
choose-a-game = Choose a game
given-at-start = Given at the start
your-analyses = Your analyses
unfinished = To go on with
finished = Finished
pasted = Pasted
game-number = game { $number }
game-of-file = game { $number } of { $file }
turns =
    { $count } { $count ->
        [one] turn
       *[other] turns
    }
first-of = the first { $shown } of { $count }
no-games = No games are here yet.
no-match = No game matches these words.
nothing-found = No game or position was found.
games-unread =
    { $count } { $count ->
        [one] game
       *[other] games
    } could not be read.
delete = Delete
really-delete = Really delete?

## Review

review-a-game = Review a game
review-help = Paste a record, drop a file here, or choose a saved game.
no-game-open = No game is open
reviewing = Reviewing the game
mistakes-found =
    { $count } { $count ->
        [one] mistake
       *[other] mistakes
    }
show-it = Show it
decides = decides
position-is = The position is { $standing }.
best-was = Best was { $move } ({ $value }).
best-line = Best line
punishment = Refutation
find-better = Find a better move for { $side }
keep-the-win = Keep the win.
hold-the-draw = Hold the draw.
grade-right = { $move } is right
grade-likely-right = { $move } is probably right
grade-unclear = mylly cannot tell whether { $move } is good enough
grade-likely-wrong = Probably not { $move }
grade-wrong = Not { $move }
next-mistake = Next mistake
skip = Skip
done = Done

## Train

goal-hold =
    { $count ->
        [one] One move holds
       *[other] Two moves hold
    } the draw
goal-win =
    { $count ->
        [one] One move wins
       *[other] Two moves win
    }
goal-finish = Win in { $count }
goal-ending = Win this ending
you-are = You are { $side }.
best-play-takes =
    Best play takes { $count } { $count ->
        [one] move
       *[other] moves
    }.
you-win-in = You win in { $count }. The defence is perfect.
move-too-slow = { $move } does not win in time
move-holds = { $move } holds the draw.
move-wins = { $move } wins.
solved = Solved
you-have-won = You have won
win-has-gone = The win has gone
score = { $solved } of { $tried } at the first try
puzzles-from-tables = New puzzles are drawn from your tables, where they reach.
puzzles-built-in = These puzzles come with mylly.
puzzles-solve = Solve the game for endless new ones, and for every ending.

## My games and puzzles

learn-help = Drop your games here, or a folder of them. mylly finds your mistakes, and makes puzzles of them.
add-saved-games = Add the games that I played here
no-finished-games = No game has been finished here yet.
learn-totals = Games reviewed: { $games }. Puzzles in all: { $puzzles }.
learn-kept = Each game is kept as soon as it is done.
learn-estimated = Some of these mistakes rest on estimates.
review-games =
    Review { $count } { $count ->
        [one] game
       *[other] games
    }
games-left = Reviewing: { $count } to go
puzzles-due =
    { $count } { $count ->
        [one] puzzle
       *[other] puzzles
    } for today
puzzles-read =
    { $count } { $count ->
        [one] puzzle was
       *[other] puzzles were
    } read.
phase = Phase
opening = Opening
per-hundred = In 100 moves
per-game = In a game
find-better-than = Find a better move than { $move }
find-the-best = Find the best move
not-the-solution = { $move } is not the puzzle's solution
comes-back-tomorrow = This puzzle comes back tomorrow.
comes-back-later = This puzzle comes back on a later day.
progress-newer = Your progress was stored by a newer mylly, and is left as it is.
progress-unstored = The browser's store is full or forbidden, so this is not kept.

## Solve

solve-title = Solve: { $rules }
solve-whole = The whole game
solve-endings = Endings with up to { $count } men a side
solve-cost = It takes about { $time }, up to { $memory } of memory, and up to { $disk } of disk space.
solve-nothing = This much is solved already.
solve-lacks-memory = Too little memory is free. Close other programs, or solve less.
solve-lacks-disk = Too little disk space is free. Make room, or solve less.
solving = Solving: { $percent }
solve-done = The solve is done, and its values are exact.
solve-stopped = The solve has stopped. What was done is kept.
solve-not-resumed = An unfinished solve could not go on by itself. Start it again, and what was done is kept.

## The labels of the page

play = Play
analyse = Analyse
review = Review
train = Train
rules = Rules
undo = Undo
hint = Hint
pause = Pause
resign = Resign
new-game = New game
players = Players
your-games = Your games
warn-me-after-a-blunder = Warn me after a blunder
engine = Engine
legend-exact = exact
legend-estimated = estimated
legend-losing = losing replies
open = Open
set-up = Set up
position = Position
game = Game
put-on-the-board = Put on the board
white = White
black = Black
nothing = Nothing
to-move = To move
white-in-hand = White in hand
black-in-hand = Black in hand
switches = Switches
the-start = The start
no-men-at-all = No men at all
cancel = Cancel
retry-mistakes = Retry mistakes
export-pgn = Export PGN
show-a-move = Show a move
start-again = Start again
next-puzzle = Next puzzle
puzzles = Puzzles
placing = Placing
sliding = Sliding
flying = Flying
endings-to-win = Endings to win
difficulty = Difficulty
easy = Easy
medium = Medium
hard = Hard
solve = Solve
my-games-and-puzzles = My games and puzzles
games = Games
folder = Folder
export = Export
drill = Drill
i-am = I am
forget-all-this = Forget all this
overview = Overview
solve-offer = Once the game is solved, level 20 plays perfectly, and hints and warnings are exact.
switches-if-any = Switches, if any
read-these-rules = Read these rules
play-with-a-clock = Play with a clock
minutes-each = Minutes each
seconds-added-a-turn = Seconds added a turn
an-engine-moves = An engine moves
pace-none = at once
pace-usual = after a moment
pace-slow = slowly, for watching
choose-a-file = Choose a file
open-this-text = Open this text
solve-about = mylly works out the result of every position once, and keeps it on disk. Values are then exact.
how-much = How much
solve-meanwhile = You can play meanwhile. What is done is kept if you stop, and a restart of mylly goes on with it.
stop = Stop
settings-and-keys = Settings and keys
language = Language
as-the-browser = As the browser
theme = Theme
as-the-system = As the system
light = Light
dark = Dark
sound = Sound
key-point = Typing a point's name is a click on it
key-step = A move back or forward
key-ends = The start or the end
key-variation = Another variation
key-tab = To the board, where arrows and Enter choose a point
key-escape = Put the man down again, or leave a field
key-paste = Open a game or a position
modes = Modes
board = Board
whites-advantage = White's advantage
board-help = The points. Use the arrow keys and Enter, or type a point's name.
status = Status
moves = Moves
moves-help = The moves will be listed here.
best-lines = Best lines
every-move = Every move, with its value for the side to move
name-of-this-analysis = Name of this analysis
analyse-help = Move freely, or paste a game or a position.
comment-on-this-move = Comment on this move
comment = Comment
add-or-remove-a-sign = Add or remove a sign
make-this-the-main-line = Make this the main line
delete-from-this-move = Delete from this move
bring-back-what-was-deleted = Bring back what was deleted
setup-help = Set up a position, or start afresh under any rules
copy-the-position = Copy the position
copy-the-game-as-pgn = Copy the game as PGN
download-the-game-as-pgn = Download the game as PGN
review-the-main-line = Review the main line
play-on-from-this-position = Play on from this position
the-value-after-each-move = The value after each move
mistakes = Mistakes
review-export-help = Download the game with its mistakes marked
import-help = Open a file of positions, or a puzzle pack
download-my-puzzles-as-a-pack = Download my puzzles as a pack
close = Close
swap-sides = Swap sides
a-game-or-a-position = A game or a position
paste-help = Paste a game or a position: PGN, a list of moves, PlayOK, GoldToken, Sanmill or JSON
search-the-games = Search the games
previous-move = Previous move
left-arrow = Left arrow
next-move = Next move
right-arrow = Right arrow
the-end = The end
