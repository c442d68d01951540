### The German messages. A language model translated them from en.ftl.

## The rules in words

manual-aim =
    Schließe Mühlen, um gegnerische Steine zu schlagen. Du gewinnst, wenn der Gegner nur noch { $count ->
        [2] zwei
        [3] drei
       *[other] vier
    } Steine { $blocks ->
        [yes] hat oder nicht mehr ziehen kann
       *[no] hat
    }.
manual-placing = Weiß beginnt, und ihr setzt abwechselnd einen Stein auf einen freien Punkt.
manual-sliding = Sind alle deine Steine gesetzt, ziehst du einen entlang einer Linie auf den nächsten freien Punkt.
manual-mills = Drei eigene Steine in einer Reihe auf einer Linie sind eine Mühle. Jedes Mal, wenn du eine schließt, nimmst du einen gegnerischen Stein vom Brett, auch beim Setzen.
manual-mills-moving = Drei eigene Steine in einer Reihe auf einer Linie sind eine Mühle. Schließt du eine durch Ziehen, nimmst du einen gegnerischen Stein vom Brett.
manual-reopening = Eine Mühle darf geöffnet und wieder geschlossen werden.
manual-double-mills = Eine Mühle darf geöffnet und wieder geschlossen werden. Ein Stein, der bei jedem Hin und Her eine schließt, bildet eine Zwickmühle, die meist gewinnt.
rule-Men = Jede Seite hat { $count } Steine.
rule-Diagonals-true = Auch die vier Diagonalen sind Linien.
rule-Flying-false = Niemand springt: Auch mit wenigen Steinen wird gezogen.
rule-Flying-true = Mit nur noch { $count } Steinen darfst du springen: Ziehe einen Stein auf einen beliebigen freien Punkt.
rule-SlideWhilePlacing-true = Statt einen Stein zu setzen, darfst du einen ziehen.
rule-TakeFromMills-never = Ein Stein in einer Mühle wird nie geschlagen.
rule-TakeFromMills-when-all = Ein Stein in einer Mühle ist sicher, außer wenn alle in Mühlen stehen.
rule-TakeFromMills-always = Jeder Stein darf geschlagen werden, auch aus einer Mühle.
rule-CapturePerMill-true = Ein Zug, der mehrere Mühlen schließt, schlägt für jede einen Stein.
rule-FullBoard-loss = Auf vollem Brett ist die Seite am Zug eingesperrt.
rule-FullBoard-draw = Ein volles Brett ist remis.
rule-FullBoard-white-loses = Auf vollem Brett verliert Weiß.
rule-FullBoard-white-removes-first = Auf vollem Brett entfernt jede Seite einen gegnerischen Stein, Weiß zuerst.
rule-FullBoard-black-removes-first = Auf vollem Brett entfernt jede Seite einen gegnerischen Stein, Schwarz zuerst.
rule-FullBoard-one-removes = Auf vollem Brett entfernt die Seite, die zuerst zöge, einen gegnerischen Stein, und die andere zieht.
rule-QuietLimit = Die Partie ist remis nach { $count } Zügen in Folge, in denen kein Stein gesetzt oder geschlagen wurde.
rule-EndgameQuietLimit = Hat eine Seite drei Steine, genügen { $count } solche Züge zum Remis.
rule-Repetition-true = Die Partie ist remis, wenn eine Stellung zum dritten Mal entsteht.
rule-FewestMen = Wer weniger als { $count } Steine hat, hat verloren.
rule-PlacingMill-from-hand = Eine durch Setzen geschlossene Mühle nimmt einen Stein aus der Hand des Gegners, falls er dort einen hat.
rule-PlacingMill-from-hand-and-again = Eine durch Setzen geschlossene Mühle nimmt einen Stein aus der Hand des Gegners, falls er dort einen hat, und dann bist du noch einmal am Zug.
rule-PlacingMill-marks = Ein beim Setzen geschlagener Stein hinterlässt eine Marke, und der Punkt bleibt bis zum Ende des Setzens gesperrt.
rule-PlacingMill-settlement = Eine durch Setzen geschlossene Mühle schlägt nichts. Nach dem Setzen entfernt jede Seite so viele gegnerische Steine, wie die Seite mit weniger Mühlen Mühlen hat, mindestens aber einen, und die Seite mit mehr Mühlen einen mehr. Gibt es keine Mühlen, entfernt jede einen eigenen.
rule-Blocked-loses = Wer nicht ziehen kann, hat verloren.
rule-Blocked-passes = Wer nicht ziehen kann, setzt aus.
rule-Blocked-removes-and-moves = Wer nicht ziehen kann, entfernt einen gegnerischen Stein neben einem eigenen und zieht dann.
rule-Blocked-removes = Wer nicht ziehen kann, entfernt statt eines Zuges einen gegnerischen Stein neben einem eigenen.
rule-Blocked-draws = Kann eine Seite nicht ziehen, ist die Partie remis.
rule-Blocked-both-remove = Kann eine Seite nicht ziehen, entfernt jede einen gegnerischen Stein neben einem eigenen.
rule-BlackSlidesFirst-true = Nach dem Setzen zieht Schwarz zuerst.
rule-BanReturn-true = Ein Stein, der gerade eine Mühle geschlossen hat, darf nicht sofort zurück, um eine andere zu schließen.
rule-OneTimeMills-true = Eine Mühle schlägt nichts, wenn alle ihre Punkte schon zu deinen früheren Mühlen gehörten.
rule-StopAtTwoFree-true = Mit zwölf Steinen endet das Setzen, wenn nur noch zwei Punkte frei sind.
rule-Custodian-true = Einschließen: Ein Stein, der einen Gegner auf einer Linie zwischen sich und einem eigenen einschließt, schlägt ihn.
rule-Intervention-true = Dazwischentreten: Ein Stein, der auf einer Linie zwischen zwei Gegner tritt, schlägt beide.
rule-Leap-true = Überspringen: Nach dem Setzen darf ein Stein entlang einer Linie über einen Gegner auf den freien Punkt dahinter springen und schlägt ihn.
capture-Custodian = Einschließen
capture-Intervention = Dazwischentreten
capture-Leap = Überspringen
rule-OnRings-false = { $capture } gilt nicht entlang der Ringe.
rule-OnCross-false = { $capture } gilt nicht auf den vier Linien quer zu den Ringen.
rule-OnDiagonals-false = { $capture } gilt nicht auf Diagonalen.
rule-WhilePlacing-false = { $capture } gilt nicht beim Setzen.
rule-WhileMoving-false = { $capture } gilt nur beim Setzen.
rule-OnlyWithThree-true = { $capture } gilt nach dem Setzen nur für eine Seite mit drei Steinen.
preset-standard = Mühle
preset-mylly = Mühle, sichere Mühlen
preset-noflying = Mühle, ohne Springen
preset-lasker = Lasker-Mühle
preset-twelve = Mühle mit zwölf Steinen
preset-morabaraba-gar = Morabaraba, anerkannte Regeln
preset-one-time-mill = Einmal-Mühle

## How a game ends, with no full stop

won-two-men = { $winner } gewinnt: { $loser } hat nur noch zwei Steine
won-too-few = { $winner } gewinnt: { $loser } hat weniger als { $count } Steine
won-blocked = { $winner } gewinnt: { $loser } kann nicht ziehen
won-on-time = { $winner } gewinnt: { $loser } hat die Zeit überschritten
won-resigned = { $winner } gewinnt: { $loser } hat aufgegeben
drawn-repetition = Remis: Eine Stellung ist dreimal entstanden
drawn-quiet = Remis: zu viele Züge ohne Schlagen
drawn-full = Remis: Das Brett ist voll
drawn-blocked = Remis: Eine Seite kann nicht ziehen
drawn-agreed = Remis vereinbart

## Why something is refused

refused-take-first = Schlage zuerst einen der umkreisten Steine.
refused-occupied = { $point } ist besetzt. Wähle einen freien Punkt.
refused-empty-hand = Alle deine Steine sind gesetzt. Nimm einen auf und ziehe ihn.
refused-must-place = Du hast noch Steine in der Hand. Setze einen auf einen freien Punkt.
refused-no-man = Wähle einen Stein von { $side }: Auf { $point } steht keiner.
refused-too-far = { $point } ist zu weit. Ziehe entlang einer Linie auf den nächsten freien Punkt.
refused-no-mill = Du darfst jetzt keinen Stein schlagen. Schließe zuerst eine Mühle.
refused-in-mill = Der Stein auf { $point } steht in einer Mühle. Schlage einen der umkreisten.
refused-barred = { $point } ist bis zum Ende des Setzens gesperrt. Wähle einen anderen Punkt.
refused-banned = Ein Stein, der gerade eine Mühle geschlossen hat, darf nicht sofort zurück, um eine andere zu schließen. Mache einen anderen Zug.
refused-not-next = Der Stein auf { $point } steht neben keinem Stein von { $side }. Schlage einen der umkreisten.
refused-not-caught = Der Stein auf { $point } ist nicht gefangen. Schlage einen der umkreisten.
game-over = die Partie ist zu Ende
engines-turn = die Engine ist am Zug
moved-on = die Partie ist schon weitergegangen
nothing-to-undo = es gibt keinen Zug zum Zurücknehmen
too-many-turns = eine Partie darf höchstens { $count } Züge haben
too-many-games = es sind mehr als { $count } Partien: Teile die Datei auf
too-large = Das sind mehr als 4 MiB. Teile die Datei auf.
too-deep = Varianten reichen höchstens { $count } Ebenen tief. Mache diese zuerst zur Hauptvariante.
gone = mylly antwortet unter dieser Adresse nicht. Falls es beendet wurde, starte es neu.
cannot-save = Das ist nicht gespeichert, exportiere es also zur Sicherheit. { $cause }

## What is wrong with a file, a position or an engine

in-line = Zeile { $number }: { $text }
in-game = Partie { $number } ist nicht lesbar: { $text }
in-move = Zug { $number }, { $side }: { $text }
illegal-move = { $move } ist nicht erlaubt: { $why }
illegal-occupied = { $point } ist besetzt
illegal-empty-hand = Alle Steine sind schon gesetzt
illegal-must-place = Es sind noch Steine in der Hand
illegal-no-man = { $side } hat keinen Stein auf { $point }
illegal-too-far = { $point } ist zu weit entfernt
illegal-no-mill = Ohne geschlossene Mühle wird kein Stein geschlagen
illegal-in-mill = Der Stein auf { $point } steht in einer Mühle
illegal-must-take = Nach einer Mühle muss ein Stein geschlagen werden
legal-under = { $text }. Nach den Regeln { $rules } ist die Partie gültig: Wähle sie unter Aufbau und öffne die Partie noch einmal
unknown-rules = mylly kennt die Regeln { $name } nicht. Wähle unter Aufbau andere und öffne die Partie noch einmal
open-variation = Die Variante, die hier beginnt, wird nie geschlossen
setup-too-many = Zu viele Steine: { $side } hat { $count } auf dem Brett und in der Hand, die Regeln geben { $limit }
setup-too-few = Beide Seiten haben zu wenige Steine, um weiterzuspielen
bad-move = Der Zug fehlt, ist verschrieben oder passt nicht zu seiner Nummer
bad-position = Das ist keine Stellung wie .../.W./.../....../.../.../... b 8 9
bad-setup = Diese Stellung kann nach diesen Regeln nicht entstehen ({ $detail })
bad-rules = Diese Regeln oder Schalter gibt es nicht ({ $detail })
bad-text = Das ist keine lesbare Textdatei. Speichere sie als Text in UTF-8
late-start = Die Partie beginnt mittendrin, und die Ausgangsstellung fehlt
open-comment = Der Kommentar, der hier beginnt, wird nie geschlossen
bad-tag = Die Kopfzeile hat nicht die Form [Name "Wert"]
bad-json = Diese JSON-Daten sind beschädigt oder keine Partie ({ $detail })
note-skipped = { $text } wurde übergangen
note-rules = Die Regeln { $name } sind unbekannt, es gilt { $rules }
note-result = Die Aufzeichnung nennt { $stated }, nach den Regeln steht es aber { $result }
note-open-turn = Die Partie bricht ab, bevor der fällige Stein geschlagen ist
note-passed-draw = Nach einem Remis gemäß den Regeln wird weitergespielt
note-variation = Eine Variante zu { $move } bleibt nur als Kommentar: { $text }
note-encoding = Die Datei ist nicht in UTF-8, prüfe also die Namen
note-numbers = Die Zahlen gelten als Punkte wie bei PlayOK
note-last-move = Prüfe den letzten Zug, denn er könnte zum Text gehören
note-two-tags = Diese Kopfzeile kommt zweimal vor, es gilt die zweite
note-new-game = Mitten in dieser Zeile beginnt nach den Zugnummern eine neue Partie
note-result-tag = Dieses Ergebnis wurde übergangen: Es ist unlesbar, oder nach den Zügen steht ein anderes
note-result-words = Das Ergebnis stammt aus diesem Satz
note-fields = Felder, die mylly nicht kennt, wurden übergangen
note-more-text = Bis hierher wurde noch mehr Text übergangen
engine-failed =
    { $name } { $kind ->
        [no-start] ist nicht gestartet
        [crash] ist abgestürzt
        [stall] antwortet nicht mehr
        [time] hat nicht rechtzeitig gezogen
        [illegal-move] hat einen unerlaubten Zug gespielt
        [unsupported] kann das nicht spielen
       *[other] ist ausgefallen
    } ({ $detail })

## The sentences of a review

plain = { $text }
sentence = { $text }.
both = { $one } und { $other }
side-with-name = { $side } ({ $name })
standing-won =
    { $sure ->
        [yes] gewonnen
       *[no] wohl gewonnen
    } für { $side }
standing-drawn =
    { $sure ->
        [yes] remis
       *[no] wohl remis
    }
blame =
    { $sure ->
        [yes] vergibt
       *[no] vergibt wohl
    } { $what }
thrown-win = den Gewinn
thrown-draw = das Remis
thrown-both = Gewinn und Remis
thrown-wins =
    { $count } { $count ->
        [one] Gewinn
       *[other] Gewinne
    } ({ $moves })
thrown-draws = { $count } Remis ({ $moves })
thrown-nothing = nichts
at-move = bei { $move }
between-moves = zwischen { $first } und { $last }
decided-by-move = Der entscheidende Zug ist { $move } von { $side }: Er { $blame }. Am besten war { $best }.
decided-in-span =
    Die Partie wurde { $place } entschieden: { $side } { $sure ->
        [yes] vergab
       *[no] vergab wohl
    } { $what }{ $guesses ->
        [yes] , vielleicht mit { $move }
       *[no] {""}
    }.
decided-unclear = Kein Zug sticht als der entscheidende hervor.
decided-by-none =
    Kein Zug entschied die Partie: Sie war { $book ->
        [yes] seit dem Ende der Eröffnung
       *[no] durchgehend
    } { $standing }.
record-stops = Die Aufzeichnung endet in einer Stellung, die { $standing } ist.
game-ended = Die Partie endete { $result } in einer Stellung, die { $standing } ist.
game-ended-by = Die Partie endete { $result } in einer Stellung, die { $standing } ist: { $reason }.
termination-time = Die Zeit lief ab
termination-crash = Eine Engine stürzte ab
termination-stall = Eine Engine antwortete nicht mehr
termination-no-start = Eine Engine startete nicht
termination-illegal-move = Ein regelwidriger Zug wurde gespielt
termination-false-none = Eine Engine nannte keinen Zug, obwohl sie einen hatte
termination-abandoned = Sie wurde abgebrochen
termination-rules = Eine Regel wurde verletzt
termination-adjudication = Sie wurde abgeschätzt
player-summary =
    { $name } machte { $count } { $count ->
        [one] Zug
       *[other] Züge
    } und { $sure ->
        [yes] vergab
       *[no] vergab wohl
    } { $thrown }.
review-exact = Die Werte sind exakt.
review-estimated = Werte und Urteile sind Schätzungen der Suche, in Steinen.
review-partly-exact =
    Werte und Urteile sind Schätzungen der Suche, in Steinen, aber für { $count } { $count ->
        [one] Zug
       *[other] Züge
    } exakt.
why-best = { $move } { $motif }.
why-allows = Der gespielte Zug erlaubt { $move }: Das { $motif }.
motif-closes = schließt eine Mühle
motif-blocks = blockiert eine Mühle
motif-two-threats = droht zwei Mühlen
motif-double-mill = öffnet eine Zwickmühle
motif-shuts-in = sperrt alle gegnerischen Steine ein
motif-one-move = lässt dem Gegner nur einen Zug

## The board

call-mill = Mühle!
call-double-mill = Zwickmühle!
in-hand = { $count } in der Hand
men-left =
    { $count } Steine{ $flying ->
        [yes] , springt
       *[no] {""}
    }
you = Du
human = Mensch
mylly-level = mylly Stufe { $level }
point-white = weiß
point-black = schwarz
point-barred = gesperrt
point-empty = leer
point-place = hier setzen
point-take = schlagen
point-reach = hierher ziehen
point-move = kann ziehen
spoken-move = zieht { $source } nach { $target }
spoken-place = setzt auf { $target }
spoken-take = schlägt { $points }
task-place =
    Setze einen Stein auf einen freien Punkt{ $slides ->
        [yes] , oder ziehe einen
       *[no] {""}
    }.
task-slide = Ziehe einen Stein entlang einer Linie auf einen freien Punkt.
task-fly = Du darfst springen: Ziehe einen Stein auf einen beliebigen freien Punkt.
task-take =
    Schlage { $count ->
        [one] einen der umkreisten Steine
       *[other] nacheinander { $count } der umkreisten Steine
    }.
task-give-up =
    Gib { $count ->
        [one] einen der umkreisten Steine
       *[other] nacheinander { $count } der umkreisten Steine
    } ab.
removal-settled = Das Setzen ist vorbei, und die Mühlen bestimmen, wie viele Steine jede Seite schlägt.
removal-full = Das Brett ist voll.
removal-no-mills = Das Setzen ist ohne Mühlen zu Ende gegangen.
removal-blocked = Eine Seite ist eingesperrt.
value-win = Gewinn
value-draw = Remis
value-loss = Verlust
value-win-in = Gewinn in { $count }
value-loss-in = Verlust in { $count }
value-cursed-win = verfluchter Gewinn
value-blessed-loss = geretteter Verlust
short-cursed-win = verflucht
short-blessed-loss = gerettet
badge-win = G
badge-loss = V

## Play

your-move = Du bist am Zug
side-to-move = { $side } am Zug
name-thinks = { $name } denkt nach
aim-takes = Drei in einer Reihe sind eine Mühle, die einen gegnerischen Stein schlägt.
aim-see-rules = Drei in einer Reihe sind eine Mühle. Was sie einbringt, steht in den Regeln.
repetition-near = Entsteht diese Stellung noch einmal, ist es remis.
quiet-limit-near =
    Nach { $count } { $count ->
        [one] weiterem Zug
       *[other] weiteren Zügen
    } ohne Schlagen ist es remis.
after-move = Nach { $move }
earlier-position = Das ist eine frühere Stellung.
back-to-game = Zurück zur Partie
a-draw = Remis
you-win = Du gewinnst
name-wins = { $name } gewinnt
play-again = Noch einmal
review-the-game = Partie prüfen
engine-stopped = Die Engine ist ausgefallen
try-again = Neuer Versuch
change-players = Spieler ändern
paused = Pause
continue = Weiter
saved = Gespeichert
not-saved = Nicht gespeichert
notice-followed = Die Partie ging in einem anderen Fenster oder im Terminal weiter, und das Brett ist ihr gefolgt.
notice-forked = Diese Partie ist auch anderswo offen oder geändert und geht als Kopie weiter. Beide stehen unter Deine Partien.
notice-restarted = { $name } war zwischen zwei Zügen beendet worden und wurde neu gestartet.
move-loses =
    { $move } { $sure ->
        [yes] verliert
       *[no] verliert wohl
    }
move-drops-win =
    { $move } { $sure ->
        [yes] vergibt
       *[no] vergibt wohl
    } den Gewinn
could-win =
    Es gab einen Zug, der { $sure ->
        [yes] gewinnt
       *[no] wohl gewinnt
    }.
could-hold =
    Es gab einen Zug, der { $sure ->
        [yes] das
       *[no] wohl das
    } Remis hält.
take-it-back = Zurücknehmen
play-on = Weiterspielen
try-move = Versuche { $move }
hint-exact = Bei bestem Spiel: { $value }.
hint-estimate = mylly schätzt { $value }, wobei 1 ein Stein ist.
resign-question = Gibt { $side } auf?
agree-a-draw = Remis vereinbaren
a-person = Ein Mensch
rank-beginner = Anfänger
rank-casual = Freizeit
rank-strong = stark
rank-full = volle Stärke
play-from-here = Ab dieser Stellung spielen
go-on = Weiter
start = Beginnen

## The site's store

export-all = Alle Partien und Analysen exportieren
download-failed = Ein Download ist fehlgeschlagen, prüfe die Verbindung ({ $cause })
store-full = Der Speicher des Browsers ist voll.
store-newer = Die gespeicherten Partien stammen von einer neueren Version von mylly. Schließe alle seine Tabs und öffne es neu.
store-refused = Der Browser weigert sich, Partien zu speichern ({ $cause }).

## Analyse, and Set up

about-level = Etwa ausgeglichen
stands-better = { $side } steht besser
probably-winning = { $side } gewinnt wohl
drawn-at-best = Remis bei bestem Spiel
drawn-by-curse = Remis: verfluchter Gewinn für { $side }
curse-explained = Zuggrenze oder Wiederholung kommen dem Gewinn zuvor.
wins-in = { $side } gewinnt in { $count }
wins-at-best = { $side } gewinnt bei bestem Spiel
all-exact = Alle Werte sind exakt.
partly-exact = Das ist exakt, aber manche Züge sind geschätzt.
proved = Die Suche hat es bewiesen.
all-estimated = Die Werte sind geschätzt, in Steinen.
depth =
    Tiefe { $depth }{ $done ->
        [yes] , fertig
       *[no] {""}
    }
thinking = rechnet
no-score = kein Wert
replies-lose = { $losing } von { $replies } verlieren
no-reply-loses = keine verliert
position-copied = Die Stellung ist kopiert.
game-copied = Die Partie ist kopiert.
deleted = Die Züge sind gelöscht. Der Pfeil neben dem Papierkorb holt sie zurück.
sign-1 = guter Zug
sign-2 = Fehler
sign-3 = sehr guter Zug
sign-4 = grober Fehler
sign-5 = interessanter Zug
sign-6 = zweifelhafter Zug
sign-7 = einziger Zug
sign-10 = ausgeglichen
sign-13 = unklar
sign-14 = Weiß steht etwas besser
sign-15 = Schwarz steht etwas besser
sign-16 = Weiß steht besser
sign-17 = Schwarz steht besser
sign-18 = Weiß steht auf Gewinn
sign-19 = Schwarz steht auf Gewinn
sign-146 = Neuerung
setup-headline = Stellung aufbauen
setup-task = Ein Klick auf einen Punkt setzt einen Stein, ein zweiter nimmt ihn weg.
setup-over = Hier ist die Partie zu Ende.

## Opening a game

open-a-game = Partie öffnen
choose-a-game = Partie wählen
given-at-start = Beim Start angegeben
your-analyses = Deine Analysen
unfinished = Zum Weiterspielen
finished = Beendet
pasted = Eingefügt
game-number = Partie { $number }
game-of-file = Partie { $number } aus { $file }
turns =
    { $count } { $count ->
        [one] Zug
       *[other] Züge
    }
first-of = die ersten { $shown } von { $count }
no-games = Hier sind noch keine Partien.
no-match = Keine Partie passt zu diesen Wörtern.
nothing-found = Es wurde keine Partie und keine Stellung gefunden.
games-unread =
    { $count } { $count ->
        [one] Partie konnte
       *[other] Partien konnten
    } nicht gelesen werden.
delete = Löschen
really-delete = Wirklich löschen?

## Review

review-a-game = Eine Partie prüfen
review-help = Füge eine Partie ein, lege eine Datei hier ab oder wähle eine gespeicherte Partie.
no-game-open = Keine Partie ist offen
reviewing = Die Partie wird geprüft
mistakes-found = { $count } Fehler
show-it = Zeigen
decides = entscheidet
position-is = Die Stellung ist { $standing }.
best-was = Am besten war { $move } ({ $value }).
best-line = Beste Folge
punishment = Widerlegung
find-better = Finde einen besseren Zug für { $side }
keep-the-win = Halte den Gewinn fest.
hold-the-draw = Halte das Remis.
grade-right = { $move } ist richtig
grade-likely-right = { $move } ist wohl richtig
grade-unclear = mylly kann nicht sagen, ob { $move } genügt
grade-likely-wrong = Wohl nicht { $move }
grade-wrong = Nicht { $move }
next-mistake = Nächster Fehler
skip = Überspringen
done = Fertig

## Train

goal-hold =
    { $count ->
        [one] Ein Zug hält
       *[other] Zwei Züge halten
    } das Remis
goal-win =
    { $count ->
        [one] Ein Zug gewinnt
       *[other] Zwei Züge gewinnen
    }
goal-finish = Gewinne in { $count }
goal-ending = Gewinne dieses Endspiel
you-are = Du hast { $side }.
best-play-takes =
    Bestes Spiel braucht { $count } { $count ->
        [one] Zug
       *[other] Züge
    }.
you-win-in = Du gewinnst in { $count }. Die Verteidigung ist perfekt.
move-too-slow = { $move } gewinnt nicht schnell genug
move-holds = { $move } hält das Remis.
move-wins = { $move } gewinnt.
solved = Gelöst
you-have-won = Du hast gewonnen
win-has-gone = Der Gewinn ist dahin
score = { $solved } von { $tried } im ersten Versuch
puzzles-from-tables = Neue Aufgaben kommen aus deinen Tabellen, soweit sie reichen.
puzzles-built-in = Diese Aufgaben bringt mylly mit.
puzzles-solve = Löse das Spiel für endlos viele neue und für alle Endspiele.

## My games and puzzles

learn-help = Lege deine Partien oder einen Ordner davon hier ab. mylly findet deine Fehler und macht Aufgaben daraus.
add-saved-games = Hier gespielte Partien hinzufügen
no-finished-games = Hier wurde noch keine Partie beendet.
learn-totals = Geprüfte Partien: { $games }. Aufgaben insgesamt: { $puzzles }.
learn-kept = Jede Partie wird gespeichert, sobald sie fertig ist.
learn-estimated = Manche dieser Fehler beruhen auf Schätzungen.
review-games =
    { $count } { $count ->
        [one] Partie
       *[other] Partien
    } prüfen
games-left = Wird geprüft: noch { $count }
puzzles-due =
    { $count } { $count ->
        [one] Aufgabe
       *[other] Aufgaben
    } für heute
puzzles-read =
    { $count } { $count ->
        [one] Aufgabe wurde
       *[other] Aufgaben wurden
    } gelesen.
phase = Phase
opening = Eröffnung
per-hundred = Je 100 Züge
per-game = Je Partie
find-better-than = Finde einen besseren Zug als { $move }
find-the-best = Finde den besten Zug
not-the-solution = { $move } ist nicht die Lösung der Aufgabe
comes-back-tomorrow = Diese Aufgabe kommt morgen wieder.
comes-back-later = Diese Aufgabe kommt an einem späteren Tag wieder.
progress-newer = Dein Fortschritt stammt von einem neueren mylly und bleibt, wie er ist.
progress-unstored = Der Speicher des Browsers ist voll oder gesperrt, daher bleibt das nicht erhalten.

## Solve

solve-title = Lösen: { $rules }
solve-whole = Das ganze Spiel
solve-endings = Endspiele mit bis zu { $count } Steinen je Seite
solve-cost = Das braucht etwa { $time }, bis zu { $memory } Arbeitsspeicher und bis zu { $disk } auf der Festplatte.
solve-nothing = So viel ist schon gelöst.
solve-lacks-memory = Es ist zu wenig Arbeitsspeicher frei. Schließe andere Programme oder löse weniger.
solve-lacks-disk = Auf der Festplatte ist zu wenig frei. Schaffe Platz oder löse weniger.
solving = Wird gelöst: { $percent }
solve-done = Das Lösen ist fertig, und seine Werte sind exakt.
solve-stopped = Das Lösen ist angehalten. Was fertig ist, bleibt erhalten.
solve-not-resumed = Ein unfertiges Lösen konnte nicht von selbst weitergehen. Starte es neu; was fertig ist, bleibt erhalten.

## The labels of the page

play = Spielen
analyse = Analyse
review = Prüfen
train = Üben
rules = Regeln
undo = Zurück
hint = Tipp
pause = Pause
resign = Aufgeben
new-game = Neue Partie
players = Spieler
your-games = Deine Partien
warn-me-after-a-blunder = Nach grobem Fehler warnen
engine = Engine
legend-exact = exakt
legend-estimated = geschätzt
legend-losing = Verlustzüge
open = Öffnen
set-up = Aufbau
position = Stellung
game = Partie
put-on-the-board = Aufs Brett setzen
white = Weiß
black = Schwarz
nothing = Nichts
to-move = Am Zug
white-in-hand = Weiß in der Hand
black-in-hand = Schwarz in der Hand
switches = Schalter
the-start = Der Anfang
no-men-at-all = Gar keine Steine
cancel = Abbrechen
retry-mistakes = Fehler üben
export-pgn = PGN exportieren
show-a-move = Zug zeigen
start-again = Von vorn
next-puzzle = Nächste Aufgabe
puzzles = Aufgaben
placing = Setzen
sliding = Ziehen
flying = Springen
endings-to-win = Endspiele zum Gewinnen
difficulty = Schwierigkeit
easy = Leicht
medium = Mittel
hard = Schwer
solve = Lösen
my-games-and-puzzles = Meine Partien und Aufgaben
games = Partien
folder = Ordner
export = Export
drill = Üben
i-am = Ich bin
forget-all-this = All das vergessen
overview = Übersicht
solve-offer = Ist das Spiel gelöst, spielt Stufe 20 perfekt, und Tipps und Warnungen sind exakt.
switches-if-any = Schalter, falls nötig
read-these-rules = Diese Regeln lesen
play-with-a-clock = Mit Uhr spielen
minutes-each = Minuten je Seite
seconds-added-a-turn = Sekunden dazu je Zug
an-engine-moves = Eine Engine zieht
pace-none = sofort
pace-usual = nach einem Moment
pace-slow = langsam, zum Zuschauen
choose-a-file = Datei wählen
open-this-text = Diesen Text öffnen
solve-about = mylly berechnet einmal das Ergebnis jeder Stellung und speichert es. Danach sind die Werte exakt.
how-much = Wie viel
solve-meanwhile = Du kannst währenddessen spielen. Was fertig ist, bleibt beim Anhalten erhalten, und nach einem Neustart macht mylly weiter.
stop = Anhalten
settings-and-keys = Einstellungen und Tasten
language = Sprache
as-the-browser = Wie der Browser
theme = Farben
as-the-system = Wie das System
light = Hell
dark = Dunkel
sound = Ton
key-point = Der Name eines Punktes wirkt wie ein Klick darauf
key-step = Einen Zug zurück oder vor
key-ends = Anfang oder Ende
key-variation = Eine andere Variante
key-tab = Zum Brett, wo Pfeile und Enter einen Punkt wählen
key-escape = Den Stein wieder hinlegen oder ein Feld verlassen
key-paste = Eine Partie oder Stellung öffnen
modes = Bereiche
board = Brett
whites-advantage = Vorteil von Weiß
board-help = Die Punkte. Nutze die Pfeiltasten und Enter, oder tippe den Namen eines Punktes.
status = Stand
moves = Züge
moves-help = Hier erscheinen die Züge.
best-lines = Beste Folgen
every-move = Alle Züge, mit ihrem Wert für die Seite am Zug
name-of-this-analysis = Name dieser Analyse
analyse-help = Ziehe frei, oder füge eine Partie oder Stellung ein.
comment-on-this-move = Diesen Zug kommentieren
comment = Kommentar
add-or-remove-a-sign = Zeichen setzen oder entfernen
make-this-the-main-line = Zur Hauptvariante machen
delete-from-this-move = Ab diesem Zug löschen
bring-back-what-was-deleted = Gelöschtes zurückholen
setup-help = Eine Stellung aufbauen oder mit beliebigen Regeln neu anfangen
copy-the-position = Stellung kopieren
copy-the-game-as-pgn = Partie als PGN kopieren
download-the-game-as-pgn = Partie als PGN herunterladen
review-the-main-line = Hauptvariante prüfen
play-on-from-this-position = Ab dieser Stellung weiterspielen
the-value-after-each-move = Der Wert nach jedem Zug
mistakes = Fehler
review-export-help = Partie mit markierten Fehlern herunterladen
import-help = Eine Datei mit Stellungen oder ein Aufgabenpaket öffnen
download-my-puzzles-as-a-pack = Meine Aufgaben als Paket herunterladen
close = Schließen
swap-sides = Seiten tauschen
a-game-or-a-position = Eine Partie oder Stellung
paste-help = Partie oder Stellung einfügen: PGN, Zugliste, PlayOK, GoldToken, Sanmill oder JSON
search-the-games = Partien durchsuchen
previous-move = Voriger Zug
left-arrow = Pfeil nach links
next-move = Nächster Zug
right-arrow = Pfeil nach rechts
the-end = Das Ende
