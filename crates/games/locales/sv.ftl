### The Swedish messages. A language model translated them from en.ftl.

## The rules in words

manual-aim =
    Bilda kvarnar för att ta motståndarens brickor. Du vinner när motståndaren bara har { $count ->
        [2] två
        [3] tre
       *[other] fyra
    } brickor kvar{ $blocks ->
        [yes] , eller inte kan flytta
       *[no] {""}
    }.
manual-placing = Vit börjar, och ni turas om att sätta ut en bricka på en ledig punkt.
manual-sliding = När alla dina brickor är utsatta flyttar du en längs en linje till närmaste lediga punkt.
manual-mills = Tre av dina brickor i rad på en dragen linje är en kvarn. Varje gång du stänger en tar du en av motståndarens brickor från brädet, även under utsättningen.
manual-mills-moving = Tre av dina brickor i rad på en dragen linje är en kvarn. När du stänger en genom att flytta en bricka tar du en av motståndarens brickor från brädet.
manual-reopening = En kvarn får öppnas och stängas igen.
manual-double-mills = En kvarn får öppnas och stängas igen. En bricka som stänger en vid varje steg fram och tillbaka bildar en dubbelkvarn, som oftast vinner.
rule-Men = Varje sida har { $count } brickor.
rule-Diagonals-true = De fyra diagonalerna är också linjer.
rule-Flying-false = Ingen hoppar: du flyttar längs linjerna även med få brickor kvar.
rule-Flying-true = Med bara { $count } brickor kvar får du hoppa: flytta en bricka till vilken ledig punkt som helst.
rule-SlideWhilePlacing-true = I stället för att sätta ut en bricka får du flytta en.
rule-TakeFromMills-never = En bricka i en kvarn får aldrig tas.
rule-TakeFromMills-when-all = En bricka i en kvarn är skyddad, om inte alla står i kvarnar.
rule-TakeFromMills-always = Vilken bricka som helst får tas, även ur en kvarn.
rule-CapturePerMill-true = Ett drag som stänger flera kvarnar tar en bricka för varje.
rule-FullBoard-loss = På ett fullt bräde är den som står på tur instängd.
rule-FullBoard-draw = Ett fullt bräde är remi.
rule-FullBoard-white-loses = På ett fullt bräde förlorar Vit.
rule-FullBoard-white-removes-first = På ett fullt bräde tar varje sida en av motståndarens brickor, Vit först.
rule-FullBoard-black-removes-first = På ett fullt bräde tar varje sida en av motståndarens brickor, Svart först.
rule-FullBoard-one-removes = På ett fullt bräde tar den som skulle flytta först en av motståndarens brickor, och den andra flyttar.
rule-QuietLimit = Partiet är remi efter { $count } drag i följd utan att någon bricka satts ut eller tagits.
rule-EndgameQuietLimit = När någon sida har tre brickor ger { $count } sådana drag remi.
rule-Repetition-true = Partiet är remi när en ställning uppstår för tredje gången.
rule-FewestMen = Den som har färre än { $count } brickor har förlorat.
rule-PlacingMill-from-hand = En kvarn som stängs genom utsättning tar en bricka ur motståndarens hand, om där finns någon.
rule-PlacingMill-from-hand-and-again = En kvarn som stängs genom utsättning tar en bricka ur motståndarens hand, om där finns någon, och sedan spelar du igen.
rule-PlacingMill-marks = En bricka som tas under utsättningen lämnar ett märke, och ingen får gå dit förrän utsättningen är slut.
rule-PlacingMill-settlement = En kvarn som stängs genom utsättning tar ingenting. När utsättningen är slut tar varje sida lika många av motståndarens brickor som sidan med färre kvarnar har kvarnar, men minst en, och sidan med fler kvarnar tar en till. Finns inga kvarnar tar var och en bort en egen.
rule-Blocked-loses = Den som inte kan flytta har förlorat.
rule-Blocked-passes = Den som inte kan flytta står över.
rule-Blocked-removes-and-moves = Den som inte kan flytta tar en av motståndarens brickor intill en egen, och flyttar sedan.
rule-Blocked-removes = Den som inte kan flytta tar som sitt drag en av motståndarens brickor intill en egen.
rule-Blocked-draws = Om en sida inte kan flytta är partiet remi.
rule-Blocked-both-remove = Om en sida inte kan flytta tar varje sida en av motståndarens brickor intill en egen.
rule-BlackSlidesFirst-true = När utsättningen är slut flyttar Svart först.
rule-BanReturn-true = En bricka som just har stängt en kvarn får inte gå direkt tillbaka och stänga en annan.
rule-OneTimeMills-true = En kvarn tar ingenting om alla dess punkter har ingått i dina tidigare kvarnar.
rule-StopAtTwoFree-true = Med tolv brickor slutar utsättningen när bara två punkter är lediga.
rule-Custodian-true = Inringning: en bricka som stänger in en motståndare mellan sig och en egen på samma linje tar den.
rule-Intervention-true = Inbrytning: en bricka som går in mellan två motståndare på samma linje tar båda.
rule-Leap-true = Överhopp: efter utsättningen får en bricka hoppa längs en linje över en motståndare till den lediga punkten bakom, och tar den.
capture-Custodian = Inringning
capture-Intervention = Inbrytning
capture-Leap = Överhopp
rule-OnRings-false = { $capture } gäller inte längs ringarna.
rule-OnCross-false = { $capture } gäller inte på de fyra linjerna tvärs över ringarna.
rule-OnDiagonals-false = { $capture } gäller inte på diagonaler.
rule-WhilePlacing-false = { $capture } gäller inte under utsättningen.
rule-WhileMoving-false = { $capture } gäller bara vid utsättning.
rule-OnlyWithThree-true = { $capture } gäller efter utsättningen bara för den som har tre brickor.
preset-standard = Kvarn
preset-mylly = Kvarn, skyddade kvarnar
preset-noflying = Kvarn, utan hopp
preset-lasker = Laskers kvarn
preset-twelve = Kvarn med tolv brickor
preset-morabaraba-gar = Morabaraba, vedertagna regler
preset-one-time-mill = Engångskvarn

## How a game ends, with no full stop

won-two-men = { $winner } vinner: { $loser } har två brickor kvar
won-too-few = { $winner } vinner: { $loser } har färre än { $count } brickor kvar
won-blocked = { $winner } vinner: { $loser } kan inte flytta
won-on-time = { $winner } vinner: { $loser } har slut på tid
won-resigned = { $winner } vinner: { $loser } har gett upp
drawn-repetition = Remi: en ställning har uppstått tre gånger
drawn-quiet = Remi: för många drag utan slag
drawn-full = Remi: brädet är fullt
drawn-blocked = Remi: en sida kan inte flytta
drawn-agreed = Remi efter överenskommelse

## Why something is refused

refused-take-first = Ta först en av de inringade brickorna.
refused-occupied = { $point } är upptagen. Välj en ledig punkt.
refused-empty-hand = Alla dina brickor är utsatta. Lyft en och flytta den.
refused-must-place = Du har brickor kvar på hand. Sätt ut en på en ledig punkt.
refused-no-man = Välj en av { $side }s brickor: det står ingen på { $point }.
refused-too-far = { $point } är för långt bort. Flytta längs en linje till närmaste lediga punkt.
refused-no-mill = Du får inte ta någon bricka nu. Stäng först en kvarn.
refused-in-mill = Brickan på { $point } står i en kvarn. Ta en av de inringade.
refused-barred = { $point } är spärrad tills utsättningen är slut. Välj en annan punkt.
refused-banned = En bricka som just har stängt en kvarn får inte gå direkt tillbaka och stänga en annan. Gör ett annat drag.
refused-not-next = Brickan på { $point } står inte intill någon av { $side }s. Ta en av de inringade.
refused-not-caught = Brickan på { $point } är inte fångad. Ta en av de inringade.
game-over = partiet är slut
engines-turn = det är motorns tur
moved-on = partiet har gått vidare
nothing-to-undo = det finns inget drag att ta tillbaka
too-many-turns = ett parti får ha högst { $count } drag
too-many-games = det finns fler än { $count } partier: dela upp filen
too-large = Det är mer än 4 MiB. Dela upp filen.
too-deep = Varianter kan ligga högst { $count } nivåer djupt. Gör först detta till huvudvariant.
gone = mylly svarar inte på den här adressen. Starta det igen om det har stannat.
cannot-save = Detta är inte sparat, så exportera det för säkerhets skull. { $cause }

## What is wrong with a file, a position or an engine

in-line = rad { $number }: { $text }
in-game = parti { $number } kan inte läsas: { $text }
in-move = drag { $number }, { $side }: { $text }
illegal-move = { $move } är otillåtet: { $why }
illegal-occupied = { $point } är upptagen
illegal-empty-hand = alla brickor är redan utsatta
illegal-must-place = det finns brickor kvar på hand
illegal-no-man = { $side } har ingen bricka på { $point }
illegal-too-far = { $point } är för långt bort
illegal-no-mill = ingen kvarn är stängd, så ingen bricka får tas
illegal-in-mill = brickan på { $point } står i en kvarn
illegal-must-take = efter en kvarn måste en bricka tas
legal-under = { $text }. Partiet är giltigt med reglerna { $rules }: välj dem under Ställ upp och öppna det igen
unknown-rules = mylly saknar reglerna { $name }. Välj andra under Ställ upp och öppna partiet igen
open-variation = varianten som börjar här avslutas aldrig
setup-too-many = för många brickor: { $side } har { $count } på brädet och på hand, men reglerna ger { $limit }
setup-too-few = båda sidor har för få brickor för att spela vidare
bad-move = draget saknas, är felskrivet eller passar inte sitt nummer
bad-position = det är ingen ställning som .../.W./.../....../.../.../... b 8 9
bad-setup = ställningen kan inte uppstå med dessa regler ({ $detail })
bad-rules = sådana regler eller regelval finns inte ({ $detail })
bad-text = det är ingen läsbar textfil. Spara den som text i UTF-8
late-start = partiet börjar mitt i, och utgångsställningen saknas
open-comment = kommentaren som börjar här avslutas aldrig
bad-tag = taggen har inte formen [Namn "värde"]
bad-json = dessa JSON-data är skadade eller inget parti ({ $detail })
note-skipped = hoppade över { $text }
note-rules = reglerna { $name } är okända, så { $rules } används
note-result = protokollet säger { $stated }, men reglerna säger { $result }
note-open-turn = partiet bryts medan en bricka återstår att ta
note-passed-draw = spelet fortsätter efter remi enligt reglerna
note-variation = en variant till { $move } behålls bara som kommentar: { $text }
note-encoding = filen är inte i UTF-8, så kontrollera namnen
note-numbers = siffrorna lästes som PlayOK:s punkter
note-last-move = kontrollera det sista draget, eftersom det kan höra till texten
note-two-tags = denna tagg förekommer två gånger, och den andra gäller
note-new-game = enligt dragnumren börjar ett nytt parti mitt på denna rad
note-result-tag = detta resultat hoppades över: det är oläsligt, eller så står ett annat efter dragen
note-result-words = resultatet lästes ur denna mening
note-fields = fält som mylly inte känner till hoppades över
note-more-text = fram hit hoppades mer text över
engine-failed =
    { $name } { $kind ->
        [no-start] startade inte
        [crash] har kraschat
        [stall] svarar inte längre
        [time] drog inte i tid
        [illegal-move] gjorde ett otillåtet drag
        [unsupported] kan inte spela detta
       *[other] fungerar inte
    } ({ $detail })

## The sentences of a review

plain = { $text }
sentence = { $text }.
both = { $one } och { $other }
side-with-name = { $side } ({ $name })
standing-won =
    { $sure ->
        [yes] vinst
       *[no] troligen vinst
    } för { $side }
standing-drawn =
    { $sure ->
        [yes] remi
       *[no] troligen remi
    }
blame =
    { $sure ->
        [yes] kastar
       *[no] kastar troligen
    } bort { $what }
thrown-win = vinsten
thrown-draw = remin
thrown-both = vinsten och remin
thrown-wins =
    { $count } { $count ->
        [one] vinst
       *[other] vinster
    } ({ $moves })
thrown-draws =
    { $count } { $count ->
        [one] remi
       *[other] remier
    } ({ $moves })
thrown-nothing = ingenting
at-move = vid { $move }
between-moves = mellan { $first } och { $last }
decided-by-move = Det avgörande draget är { $side }s { $move }: det { $blame }. Bäst var { $best }.
decided-in-span =
    Partiet avgjordes { $place }, där { $side } { $sure ->
        [yes] kastade
       *[no] troligen kastade
    } bort { $what }{ $guesses ->
        [yes] , kanske med { $move }
       *[no] {""}
    }.
decided-unclear = Inget drag framstår som det avgörande.
decided-by-none =
    Inget drag avgjorde partiet: det var { $standing } { $book ->
        [yes] från öppningens slut
       *[no] hela tiden
    }.
record-stops = Protokollet slutar i en ställning som är { $standing }.
game-ended = Partiet slutade { $result } i en ställning som är { $standing }.
game-ended-by = Partiet slutade { $result } i en ställning som är { $standing }: { $reason }.
termination-time = tiden tog slut
termination-crash = en motor kraschade
termination-stall = en motor slutade svara
termination-no-start = en motor startade inte
termination-illegal-move = ett otillåtet drag spelades
termination-false-none = en motor gav inget drag fast den hade ett
termination-abandoned = det övergavs
termination-rules = en regel bröts
termination-adjudication = det avdömdes
player-summary =
    { $name } gjorde { $count } drag och { $sure ->
        [yes] kastade
       *[no] kastade troligen
    } bort { $thrown }.
review-exact = Värdena är exakta.
review-estimated = Värden och omdömen är sökningens uppskattningar, i brickor.
review-partly-exact = Värden och omdömen är sökningens uppskattningar, i brickor, men exakta för { $count } drag.
why-best = { $move } { $motif }.
why-allows = Det spelade draget tillåter { $move }, som { $motif }.
motif-closes = stänger en kvarn
motif-blocks = blockerar en kvarn
motif-two-threats = hotar med två kvarnar
motif-double-mill = öppnar en dubbelkvarn
motif-shuts-in = stänger in alla motståndarens brickor
motif-one-move = lämnar motståndaren bara ett drag

## The board

call-mill = Kvarn!
call-double-mill = Dubbelkvarn!
in-hand = { $count } på hand
men-left =
    { $count } brickor{ $flying ->
        [yes] , hoppar
       *[no] {""}
    }
you = Du
human = Människa
mylly-level = mylly nivå { $level }
point-white = vit
point-black = svart
point-barred = spärrad
point-empty = tom
point-place = sätt ut här
point-take = ta den
point-reach = flytta hit
point-move = kan flyttas
spoken-move = flyttar { $source } till { $target }
spoken-place = sätter ut på { $target }
spoken-take = tar { $points }
task-place =
    Sätt ut en bricka på en ledig punkt{ $slides ->
        [yes] , eller flytta en
       *[no] {""}
    }.
task-slide = Flytta en bricka längs en linje till en ledig punkt.
task-fly = Du får hoppa: flytta en bricka till valfri ledig punkt.
task-take =
    Ta { $count ->
        [one] en av de inringade brickorna
       *[other] { $count } av de inringade brickorna, en i taget
    }.
task-give-up =
    Ge upp { $count ->
        [one] en av de inringade brickorna
       *[other] { $count } av de inringade brickorna, en i taget
    }.
removal-settled = Utsättningen är slut, och kvarnarna avgör hur många brickor varje sida tar.
removal-full = Brädet är fullt.
removal-no-mills = Utsättningen slutade utan kvarnar.
removal-blocked = En sida är instängd.
value-win = vinst
value-draw = remi
value-loss = förlust
value-win-in = vinst i { $count }
value-loss-in = förlust i { $count }
value-cursed-win = förbannad vinst
value-blessed-loss = välsignad förlust
short-cursed-win = förbannad
short-blessed-loss = välsignad
badge-win = V
badge-loss = F

## Play

your-move = Ditt drag
side-to-move = { $side } vid draget
name-thinks = { $name } tänker
aim-takes = Tre i rad är en kvarn, som tar en av motståndarens brickor.
aim-see-rules = Tre i rad är en kvarn. Reglerna säger vad den ger.
repetition-near = Uppstår ställningen en gång till blir det remi.
quiet-limit-near = Det blir remi efter { $count } drag till utan slag.
after-move = Efter { $move }
earlier-position = Detta är en tidigare ställning.
back-to-game = Tillbaka till partiet
a-draw = Remi
you-win = Du vinner
name-wins = { $name } vinner
play-again = Spela igen
review-the-game = Granska partiet
engine-stopped = Motorn har stannat
try-again = Försök igen
change-players = Byt spelare
paused = Paus
continue = Fortsätt
saved = Sparat
not-saved = Inte sparat
notice-followed = Partiet har fortsatt i ett annat fönster eller i terminalen, och brädet har följt med.
notice-forked = Partiet är också öppet eller ändrat någon annanstans, så det fortsätter som en kopia. Båda finns under Dina partier.
notice-restarted = { $name } hade avslutats mellan sina drag och startades om.
move-loses =
    { $move } { $sure ->
        [yes] förlorar
       *[no] förlorar troligen
    }
move-drops-win =
    { $move } { $sure ->
        [yes] släpper
       *[no] släpper troligen
    } vinsten
could-win =
    Det fanns ett drag som { $sure ->
        [yes] vinner
       *[no] troligen vinner
    }.
could-hold =
    Det fanns ett drag som { $sure ->
        [yes] håller
       *[no] troligen håller
    } remi.
take-it-back = Ta tillbaka
play-on = Spela vidare
try-move = Prova { $move }
hint-exact = Med bästa spel blir det { $value }.
hint-estimate = myllys uppskattning är { $value }, där 1 är en bricka.
resign-question = Ska { $side } ge upp?
agree-a-draw = Enas om remi
a-person = En människa
rank-beginner = nybörjare
rank-casual = motionär
rank-strong = stark
rank-full = full styrka
play-from-here = Spela från denna ställning
go-on = Fortsätt
start = Börja

## The site's store

export-all = Exportera alla partier och analyser
download-failed = En nedladdning misslyckades, så kontrollera anslutningen ({ $cause })
store-full = Webbläsarens lagringsutrymme är fullt.
store-newer = De sparade partierna kommer från en nyare version av mylly. Stäng alla dess flikar och öppna det igen.
store-refused = Webbläsaren vägrar att spara partier ({ $cause }).

## Analyse, and Set up

about-level = Ungefär lika
stands-better = { $side } står bättre
probably-winning = { $side } vinner troligen
drawn-at-best = Remi med bästa spel
drawn-by-curse = Remi: förbannad vinst för { $side }
curse-explained = Draggränsen eller en upprepning hinner före vinsten.
wins-in = { $side } vinner i { $count }
wins-at-best = { $side } vinner med bästa spel
all-exact = Alla värden är exakta.
partly-exact = Det är exakt, men vissa drag är uppskattade.
proved = Sökningen har bevisat det.
all-estimated = Värdena är uppskattningar, i brickor.
depth =
    djup { $depth }{ $done ->
        [yes] , klart
       *[no] {""}
    }
thinking = tänker
no-score = inget värde
replies-lose = { $losing } av { $replies } förlorar
no-reply-loses = inget svar förlorar
position-copied = Ställningen är kopierad.
game-copied = Partiet är kopierat.
deleted = Dragen är borttagna. Pilen bredvid papperskorgen tar tillbaka dem.
sign-1 = bra drag
sign-2 = misstag
sign-3 = mycket bra drag
sign-4 = grovt misstag
sign-5 = intressant drag
sign-6 = tveksamt drag
sign-7 = enda draget
sign-10 = lika
sign-13 = oklart
sign-14 = Vit står något bättre
sign-15 = Svart står något bättre
sign-16 = Vit står bättre
sign-17 = Svart står bättre
sign-18 = Vit står på vinst
sign-19 = Svart står på vinst
sign-146 = nyhet
setup-headline = Ställ upp en ställning
setup-task = Klicka på en punkt för att sätta dit en bricka, och igen för att ta bort den.
setup-over = Partiet är slut här.

## Opening a game

open-a-game = Öppna ett parti
choose-a-game = Välj ett parti
given-at-start = Angivna vid starten
your-analyses = Dina analyser
unfinished = Att fortsätta
finished = Avslutade
pasted = Inklistrade
game-number = parti { $number }
game-of-file = parti { $number } i { $file }
turns = { $count } drag
first-of = de första { $shown } av { $count }
no-games = Här finns inga partier än.
no-match = Inget parti matchar de här orden.
nothing-found = Inget parti och ingen ställning hittades.
games-unread =
    { $count } { $count ->
        [one] parti
       *[other] partier
    } kunde inte läsas.
delete = Ta bort
really-delete = Ta bort på riktigt?

## Review

review-a-game = Granska ett parti
review-help = Klistra in ett parti, släpp en fil här eller välj ett sparat parti.
no-game-open = Inget parti är öppet
reviewing = Partiet granskas
mistakes-found = { $count } misstag
show-it = Visa det
decides = avgör
position-is = Ställningen är { $standing }.
best-was = Bäst var { $move } ({ $value }).
best-line = Bästa variant
punishment = Vederläggning
find-better = Hitta ett bättre drag för { $side }
keep-the-win = Behåll vinsten.
hold-the-draw = Håll remi.
grade-right = { $move } är rätt
grade-likely-right = { $move } är troligen rätt
grade-unclear = mylly kan inte avgöra om { $move } räcker
grade-likely-wrong = Troligen inte { $move }
grade-wrong = Inte { $move }
next-mistake = Nästa misstag
skip = Hoppa över
done = Klart

## Train

goal-hold =
    { $count ->
        [one] Ett drag
       *[other] Två drag
    } håller remi
goal-win =
    { $count ->
        [one] Ett drag
       *[other] Två drag
    } vinner
goal-finish = Vinn i { $count }
goal-ending = Vinn detta slutspel
you-are = Du är { $side }.
best-play-takes = Bästa spel tar { $count } drag.
you-win-in = Du vinner i { $count }. Försvaret är perfekt.
move-too-slow = { $move } vinner inte i tid
move-holds = { $move } håller remi.
move-wins = { $move } vinner.
solved = Löst
you-have-won = Du har vunnit
win-has-gone = Vinsten är borta
score = { $solved } av { $tried } på första försöket
puzzles-from-tables = Nya uppgifter hämtas ur dina tabeller, så långt de räcker.
puzzles-built-in = De här uppgifterna följer med mylly.
puzzles-solve = Lös spelet för ändlöst många nya, och för alla slutspel.

## My games and puzzles

learn-help = Släpp dina partier här, eller en mapp med dem. mylly hittar dina misstag och gör uppgifter av dem.
add-saved-games = Lägg till partier som spelats här
no-finished-games = Inget parti har spelats klart här än.
learn-totals = Granskade partier: { $games }. Uppgifter totalt: { $puzzles }.
learn-kept = Varje parti sparas så snart det är klart.
learn-estimated = En del av misstagen bygger på uppskattningar.
review-games =
    Granska { $count } { $count ->
        [one] parti
       *[other] partier
    }
games-left = Granskar: { $count } kvar
puzzles-due =
    { $count } { $count ->
        [one] uppgift
       *[other] uppgifter
    } för i dag
puzzles-read =
    { $count } { $count ->
        [one] uppgift
       *[other] uppgifter
    } lästes in.
phase = Fas
opening = Öppning
per-hundred = Per 100 drag
per-game = Per parti
find-better-than = Hitta ett bättre drag än { $move }
find-the-best = Hitta det bästa draget
not-the-solution = { $move } är inte uppgiftens lösning
comes-back-tomorrow = Uppgiften kommer tillbaka i morgon.
comes-back-later = Uppgiften kommer tillbaka en senare dag.
progress-newer = Dina framsteg sparades av en nyare mylly och lämnas som de är.
progress-unstored = Webbläsarens lagring är full eller spärrad, så detta sparas inte.

## Solve

solve-title = Lös: { $rules }
solve-whole = Hela spelet
solve-endings = Slutspel med högst { $count } brickor per sida
solve-cost = Det tar ungefär { $time }, högst { $memory } minne och högst { $disk } diskutrymme.
solve-nothing = Så mycket är redan löst.
solve-lacks-memory = För lite minne är ledigt. Stäng andra program eller lös mindre.
solve-lacks-disk = För lite diskutrymme är ledigt. Gör plats eller lös mindre.
solving = Löser: { $percent }
solve-done = Lösningen är klar, och dess värden är exakta.
solve-stopped = Lösningen har stoppats. Det som är gjort finns kvar.
solve-not-resumed = En ofärdig lösning kunde inte fortsätta av sig själv. Starta den igen; det som är gjort finns kvar.

## The labels of the page

play = Spela
analyse = Analys
review = Granska
train = Träna
rules = Regler
undo = Ångra
hint = Tips
pause = Paus
resign = Ge upp
new-game = Nytt parti
players = Spelare
your-games = Dina partier
warn-me-after-a-blunder = Varna mig efter ett grovt misstag
engine = Motor
legend-exact = exakt
legend-estimated = uppskattat
legend-losing = svar som förlorar
open = Öppna
set-up = Ställ upp
position = Ställning
game = Parti
put-on-the-board = Sätt på brädet
white = Vit
black = Svart
nothing = Inget
to-move = Vid draget
white-in-hand = Vit på hand
black-in-hand = Svart på hand
switches = Regelval
the-start = Början
no-men-at-all = Inga brickor alls
cancel = Avbryt
retry-mistakes = Gör om misstag
export-pgn = Exportera PGN
show-a-move = Visa ett drag
start-again = Börja om
next-puzzle = Nästa uppgift
puzzles = Uppgifter
placing = Utsättning
sliding = Flyttning
flying = Hopp
endings-to-win = Slutspel att vinna
difficulty = Svårighet
easy = Lätt
medium = Medel
hard = Svår
solve = Lös
my-games-and-puzzles = Mina partier och uppgifter
games = Partier
folder = Mapp
export = Exportera
drill = Öva
i-am = Jag är
forget-all-this = Glöm allt detta
overview = Översikt
solve-offer = När spelet är löst spelar nivå 20 perfekt, och tips och varningar är exakta.
switches-if-any = Eventuella regelval
read-these-rules = Läs dessa regler
play-with-a-clock = Spela med klocka
minutes-each = Minuter var
seconds-added-a-turn = Sekunder extra per drag
an-engine-moves = En motor drar
pace-none = genast
pace-usual = efter ett ögonblick
pace-slow = långsamt, för åskådare
choose-a-file = Välj en fil
open-this-text = Öppna texten
solve-about = mylly räknar ut resultatet för varje ställning en gång och sparar det på disken. Sedan är värdena exakta.
how-much = Hur mycket
solve-meanwhile = Du kan spela under tiden. Det som är gjort finns kvar om du stoppar, och mylly fortsätter efter en omstart.
stop = Stoppa
settings-and-keys = Inställningar och tangenter
language = Språk
as-the-browser = Som webbläsaren
theme = Tema
as-the-system = Som systemet
light = Ljust
dark = Mörkt
sound = Ljud
key-point = Att skriva en punkts namn är ett klick på den
key-step = Ett drag bakåt eller framåt
key-ends = Början eller slutet
key-variation = En annan variant
key-tab = Till brädet, där pilarna och Enter väljer en punkt
key-escape = Sätt ner brickan igen, eller lämna ett fält
key-paste = Öppna ett parti eller en ställning
modes = Lägen
board = Bräde
whites-advantage = Vits fördel
board-help = Punkterna. Använd piltangenterna och Enter, eller skriv en punkts namn.
status = Läge
moves = Drag
moves-help = Dragen visas här.
best-lines = Bästa varianter
every-move = Alla drag, med värdet för den som står på tur
name-of-this-analysis = Analysens namn
analyse-help = Flytta fritt, eller klistra in ett parti eller en ställning.
comment-on-this-move = Kommentera draget
comment = Kommentar
add-or-remove-a-sign = Lägg till eller ta bort ett tecken
make-this-the-main-line = Gör detta till huvudvariant
delete-from-this-move = Ta bort från detta drag
bring-back-what-was-deleted = Ta tillbaka det borttagna
setup-help = Ställ upp en ställning, eller börja om med valfria regler
copy-the-position = Kopiera ställningen
copy-the-game-as-pgn = Kopiera partiet som PGN
download-the-game-as-pgn = Ladda ner partiet som PGN
review-the-main-line = Granska huvudvarianten
play-on-from-this-position = Spela vidare från denna ställning
the-value-after-each-move = Värdet efter varje drag
mistakes = Misstag
review-export-help = Ladda ner partiet med misstagen markerade
import-help = Öppna en fil med ställningar, eller ett uppgiftspaket
download-my-puzzles-as-a-pack = Ladda ner mina uppgifter som ett paket
close = Stäng
swap-sides = Byt sida
a-game-or-a-position = Ett parti eller en ställning
paste-help = Klistra in ett parti eller en ställning: PGN, en draglista, PlayOK, GoldToken, Sanmill eller JSON
search-the-games = Sök bland partierna
previous-move = Föregående drag
left-arrow = Vänsterpil
next-move = Nästa drag
right-arrow = Högerpil
the-end = Slutet
