### The Finnish messages. A language model translated them from en.ftl.

## The rules in words

manual-aim =
    Tee myllyjä, niin saat ottaa vastustajan nappuloita. Voitat, kun hänellä on enää { $count ->
        [2] kaksi
        [3] kolme
       *[other] neljä
    } nappulaa{ $blocks ->
        [yes] , tai kun hän ei voi siirtää
       *[no] {""}
    }.
manual-placing = Valkea aloittaa, ja pelaajat asettavat vuorotellen nappulan vapaaseen pisteeseen.
manual-sliding = Kun kaikki nappulasi on asetettu, siirrä yhtä viivaa pitkin viereiseen vapaaseen pisteeseen.
manual-mills = Kolme omaa nappulaa rivissä piirretyllä viivalla on mylly. Aina kun suljet myllyn, otat laudalta vastustajan nappulan, myös asetteluvaiheessa.
manual-mills-moving = Kolme omaa nappulaa rivissä piirretyllä viivalla on mylly. Kun suljet myllyn siirtämällä nappulaa, otat laudalta vastustajan nappulan.
manual-reopening = Myllyn saa avata ja sulkea uudelleen.
manual-double-mills = Myllyn saa avata ja sulkea uudelleen. Nappula, joka sulkee myllyn jokaisella edestakaisella siirrolla, tekee kaksinkertaisen myllyn, joka yleensä voittaa.
rule-Men = Kummallakin on { $count } nappulaa.
rule-Diagonals-true = Myös neljä lävistäjää ovat viivoja.
rule-Flying-false = Kukaan ei hypi: nappuloita siirretään, vaikka niitä olisi vähän jäljellä.
rule-Flying-true = Kun sinulla on enää { $count } nappulaa, saat hyppiä: siirrä nappula mihin tahansa vapaaseen pisteeseen.
rule-SlideWhilePlacing-true = Nappulan asettamisen sijaan saat siirtää laudalla olevaa.
rule-TakeFromMills-never = Myllyssä olevaa nappulaa ei koskaan oteta.
rule-TakeFromMills-when-all = Myllyssä oleva nappula on turvassa, elleivät kaikki ole myllyissä.
rule-TakeFromMills-always = Minkä tahansa nappulan saa ottaa, myös myllystä.
rule-CapturePerMill-true = Siirto, joka sulkee useita myllyjä, ottaa nappulan jokaisesta.
rule-FullBoard-loss = Täydellä laudalla vuorossa oleva ei voi siirtää.
rule-FullBoard-draw = Täysi lauta on tasapeli.
rule-FullBoard-white-loses = Täydellä laudalla Valkea häviää.
rule-FullBoard-white-removes-first = Täydellä laudalla kumpikin poistaa vastustajan nappulan, Valkea ensin.
rule-FullBoard-black-removes-first = Täydellä laudalla kumpikin poistaa vastustajan nappulan, Musta ensin.
rule-FullBoard-one-removes = Täydellä laudalla se, joka siirtäisi ensin, poistaa vastustajan nappulan, ja toinen siirtää.
rule-QuietLimit = Peli on tasan, kun { $count } peräkkäisellä vuorolla ei ole asetettu eikä otettu nappulaa.
rule-EndgameQuietLimit = Kun jommallakummalla on kolme nappulaa, tasapeliin riittää { $count } tällaista vuoroa.
rule-Repetition-true = Peli on tasan, kun sama asema toistuu kolmannen kerran.
rule-FewestMen = Se, jolla on alle { $count } nappulaa, on hävinnyt.
rule-PlacingMill-from-hand = Asettamalla suljettu mylly ottaa nappulan vastustajan kädestä, jos siellä on sellainen.
rule-PlacingMill-from-hand-and-again = Asettamalla suljettu mylly ottaa nappulan vastustajan kädestä, jos siellä on sellainen, ja sitten pelaat uudelleen.
rule-PlacingMill-marks = Asetteluvaiheessa otettu nappula jättää merkin, eikä siihen pisteeseen saa mennä ennen asettelun loppua.
rule-PlacingMill-settlement = Asettamalla suljettu mylly ei ota mitään. Asettelun loputtua kumpikin poistaa niin monta vastustajan nappulaa kuin vähemmän myllyjä tehneellä on myllyjä, kuitenkin vähintään yhden, ja enemmän myllyjä tehnyt poistaa yhden lisää. Jos myllyjä ei ole, kumpikin poistaa yhden omansa.
rule-Blocked-loses = Se, joka ei voi siirtää, on hävinnyt.
rule-Blocked-passes = Se, joka ei voi siirtää, jättää vuoronsa väliin.
rule-Blocked-removes-and-moves = Se, joka ei voi siirtää, poistaa oman nappulansa vierestä vastustajan nappulan ja siirtää sitten.
rule-Blocked-removes = Se, joka ei voi siirtää, käyttää vuoronsa poistamalla oman nappulansa vierestä vastustajan nappulan.
rule-Blocked-draws = Jos toinen ei voi siirtää, peli on tasan.
rule-Blocked-both-remove = Jos toinen ei voi siirtää, kumpikin poistaa oman nappulansa vierestä vastustajan nappulan.
rule-BlackSlidesFirst-true = Asettelun loputtua Musta siirtää ensin.
rule-BanReturn-true = Juuri myllyn sulkenut nappula ei saa heti palata sulkemaan toista.
rule-OneTimeMills-true = Mylly ei ota mitään, jos kaikki sen pisteet ovat kuuluneet aiempiin myllyihisi.
rule-StopAtTwoFree-true = Kahdellatoista nappulalla asettelu loppuu, kun vain kaksi pistettä on vapaana.
rule-Custodian-true = Saarto: nappula, joka sulkee vastustajan itsensä ja toisen oman väliin samalla viivalla, ottaa sen.
rule-Intervention-true = Väliintulo: nappula, joka astuu kahden vastustajan väliin samalla viivalla, ottaa molemmat.
rule-Leap-true = Ylitys: asettelun jälkeen nappula saa hypätä viivaa pitkin vastustajan yli vapaaseen pisteeseen ja ottaa sen.
capture-Custodian = Saarto
capture-Intervention = Väliintulo
capture-Leap = Ylitys
rule-OnRings-false = { $capture } ei päde kehiä pitkin.
rule-OnCross-false = { $capture } ei päde kehiä yhdistävillä neljällä viivalla.
rule-OnDiagonals-false = { $capture } ei päde lävistäjillä.
rule-WhilePlacing-false = { $capture } ei päde asetteluvaiheessa.
rule-WhileMoving-false = { $capture } pätee vain asetettaessa.
rule-OnlyWithThree-true = { $capture } on asettelun jälkeen sallittu vain sille, jolla on kolme nappulaa.
preset-standard = Mylly
preset-mylly = Mylly, suojatut myllyt
preset-noflying = Mylly, ei hyppimistä
preset-lasker = Laskerin mylly
preset-twelve = Kahdentoista nappulan mylly
preset-morabaraba-gar = Morabaraba, yleiset säännöt
preset-one-time-mill = Kertamylly

## How a game ends, with no full stop

won-two-men = { $winner } voittaa: { $loser }lla on enää kaksi nappulaa
won-too-few = { $winner } voittaa: { $loser }lla on alle { $count } nappulaa
won-blocked = { $winner } voittaa: { $loser } ei voi siirtää
won-on-time = { $winner } voittaa: { $loser }n aika loppui
won-resigned = { $winner } voittaa: { $loser } luovutti
drawn-repetition = Tasapeli: asema toistui kolmesti
drawn-quiet = Tasapeli: liian monta siirtoa ilman ottoa
drawn-full = Tasapeli: lauta on täynnä
drawn-blocked = Tasapeli: toinen ei voi siirtää
drawn-agreed = Tasapeli sopimuksesta

## Why something is refused

refused-take-first = Ota ensin yksi ympyröidyistä nappuloista.
refused-occupied = { $point } on varattu. Valitse vapaa piste.
refused-empty-hand = Kaikki nappulasi on asetettu. Valitse yksi ja siirrä sitä.
refused-must-place = Sinulla on vielä nappuloita kädessä. Aseta yksi vapaaseen pisteeseen.
refused-no-man = Valitse { $side }n nappula: pisteessä { $point } ei ole sellaista.
refused-too-far = { $point } on liian kaukana. Siirrä viivaa pitkin viereiseen vapaaseen pisteeseen.
refused-no-mill = Et voi nyt ottaa nappulaa. Sulje ensin mylly.
refused-in-mill = Nappula pisteessä { $point } on myllyssä. Ota yksi ympyröidyistä.
refused-barred = { $point } on suljettu asettelun loppuun asti. Valitse toinen piste.
refused-banned = Juuri myllyn sulkenut nappula ei saa heti palata sulkemaan toista. Tee toinen siirto.
refused-not-next = Nappula pisteessä { $point } ei ole { $side }n nappulan vieressä. Ota yksi ympyröidyistä.
refused-not-caught = Nappula pisteessä { $point } ei ole jäänyt kiinni. Ota yksi ympyröidyistä.
game-over = peli on päättynyt
engines-turn = on koneen vuoro
moved-on = peli on jo edennyt
nothing-to-undo = peruttavaa siirtoa ei ole
too-many-turns = pelissä saa olla enintään { $count } vuoroa
too-many-games = pelejä on yli { $count }: jaa tiedosto osiin
too-large = Se on yli 4 MiB. Jaa tiedosto osiin.
too-deep = Muunnelmia voi olla sisäkkäin enintään { $count }. Tee tästä ensin päämuunnelma.
gone = mylly ei vastaa tässä osoitteessa. Jos se on pysähtynyt, käynnistä se uudelleen.
cannot-save = Tätä ei ole tallennettu, joten vie se varmuuden vuoksi. { $cause }

## What is wrong with a file, a position or an engine

in-line = rivi { $number }: { $text }
in-game = peliä { $number } ei voi lukea: { $text }
in-move = siirto { $number }, { $side }: { $text }
illegal-move = { $move } on laiton: { $why }
illegal-occupied = { $point } on varattu
illegal-empty-hand = kaikki nappulat on jo asetettu
illegal-must-place = kädessä on vielä nappuloita
illegal-no-man = { $side }lla ei ole nappulaa pisteessä { $point }
illegal-too-far = { $point } on liian kaukana
illegal-no-mill = nappulaa ei voi ottaa sulkematta myllyä
illegal-in-mill = nappula pisteessä { $point } on myllyssä
illegal-must-take = myllyn jälkeen on otettava nappula
legal-under = { $text }. Peli on laillinen säännöillä { $rules }: valitse ne kohdassa Rakenna ja avaa peli uudelleen
unknown-rules = mylly ei tunne sääntöjä { $name }. Valitse toiset kohdassa Rakenna ja avaa peli uudelleen
open-variation = tästä alkavaa muunnelmaa ei suljeta
setup-too-many = liikaa nappuloita: { $side }lla on laudalla ja kädessä { $count }, mutta säännöt antavat { $limit }
setup-too-few = kummallakin on liian vähän nappuloita pelin jatkamiseen
bad-move = siirto puuttuu, on kirjoitettu väärin tai ei sovi numeroonsa
bad-position = tämä ei ole asema, kuten .../.W./.../....../.../.../... b 8 9
bad-setup = tämä asema ei voi syntyä näillä säännöillä ({ $detail })
bad-rules = tällaisia sääntöjä tai valintoja ei ole ({ $detail })
bad-text = tämä ei ole luettava tekstitiedosto. Tallenna se UTF-8-tekstinä
late-start = peli alkaa keskeltä, eikä alkuasemaa ole annettu
open-comment = tästä alkavaa kommenttia ei suljeta
bad-tag = otsake ei ole muotoa [Nimi "arvo"]
bad-json = tämä JSON on vioittunut tai ei ole peli ({ $detail })
note-skipped = ohitettiin { $text }
note-rules = sääntöjä { $name } ei tunneta, joten käytössä on { $rules }
note-result = pöytäkirjan tulos on { $stated }, mutta sääntöjen mukaan { $result }
note-open-turn = peli katkeaa, kun nappula on vielä ottamatta
note-passed-draw = peli jatkuu sääntöjen mukaisen tasapelin jälkeen
note-variation = siirron { $move } muunnelma säilyy vain kommenttina: { $text }
note-encoding = tiedosto ei ole UTF-8-tekstiä, joten tarkista nimet
note-numbers = numerot luettiin PlayOK:n pisteinä
note-last-move = tarkista viimeinen siirto, sillä se voi kuulua tekstiin
note-two-tags = tämä otsake on kahdesti, ja jälkimmäinen on voimassa
note-new-game = siirtonumeroiden mukaan tämän rivin keskeltä alkaa uusi peli
note-result-tag = tämä tulos ohitettiin: sitä ei voi lukea, tai siirtojen jälkeen on toinen
note-result-words = tulos luettiin tästä lauseesta
note-fields = kentät, joita mylly ei tunne, ohitettiin
note-more-text = tähän asti ohitettiin vielä muutakin tekstiä
engine-failed =
    { $name } { $kind ->
        [no-start] ei käynnistynyt
        [crash] kaatui
        [stall] ei enää vastaa
        [time] ei siirtänyt ajoissa
        [illegal-move] teki laittoman siirron
        [unsupported] ei osaa pelata tätä
       *[other] ei toimi
    } ({ $detail })

## The sentences of a review

plain = { $text }
sentence = { $text }.
both = { $one } ja { $other }
side-with-name = { $side } ({ $name })
standing-won =
    { $sure ->
        [yes] voitto
       *[no] luultavasti voitto
    } { $side }lle
standing-drawn =
    { $sure ->
        [yes] tasapeli
       *[no] luultavasti tasapeli
    }
blame =
    { $sure ->
        [yes] menettää
       *[no] luultavasti menettää
    } { $what }
thrown-win = voiton
thrown-draw = tasapelin
thrown-both = voiton ja tasapelin
thrown-wins =
    { $count } { $count ->
        [one] voiton
       *[other] voittoa
    } ({ $moves })
thrown-draws =
    { $count } { $count ->
        [one] tasapelin
       *[other] tasapeliä
    } ({ $moves })
thrown-nothing = nolla voittoa tai tasapeliä
at-move = siirrolla { $move }
between-moves = siirtojen { $first } ja { $last } välillä
decided-by-move = Ratkaiseva siirto on { $side }n { $move }, joka { $blame }. Paras oli { $best }.
decided-in-span =
    Peli ratkesi { $place }, jolloin { $side } { $sure ->
        [yes] menetti
       *[no] luultavasti menetti
    } { $what }{ $guesses ->
        [yes] , ehkä siirrolla { $move }
       *[no] {""}
    }.
decided-unclear = Mikään siirto ei erotu pelin ratkaisijaksi.
decided-by-none =
    Mikään siirto ei ratkaissut peliä: se oli { $standing } { $book ->
        [yes] avauksen lopusta lähtien
       *[no] koko ajan
    }.
record-stops = Merkintä loppuu asemaan, joka on { $standing }.
game-ended = Peli päättyi { $result } asemassa, joka on { $standing }.
game-ended-by = Peli päättyi { $result } asemassa, joka on { $standing }: { $reason }.
termination-time = aika loppui
termination-crash = kone kaatui
termination-stall = kone lakkasi vastaamasta
termination-no-start = kone ei käynnistynyt
termination-illegal-move = pelattiin laiton siirto
termination-false-none = kone ei antanut siirtoa, vaikka sillä oli sellainen
termination-abandoned = se jätettiin kesken
termination-rules = sääntöä rikottiin
termination-adjudication = se ratkaistiin tuomiolla
player-summary =
    { $name } teki { $count } { $count ->
        [one] siirron
       *[other] siirtoa
    } ja { $sure ->
        [yes] menetti
       *[no] luultavasti menetti
    } { $thrown }.
review-exact = Arvot ovat tarkkoja.
review-estimated = Arvot ja tuomiot ovat haun arvioita, yksikkönä nappula.
review-partly-exact = Arvot ja tuomiot ovat haun arvioita, yksikkönä nappula, mutta { $count } siirron osalta tarkkoja.
why-best = { $move } { $motif }.
why-allows = Pelattu siirto sallii siirron { $move }, joka { $motif }.
motif-closes = sulkee myllyn
motif-blocks = estää myllyn
motif-two-threats = uhkaa kahta myllyä
motif-double-mill = avaa kaksinkertaisen myllyn
motif-shuts-in = saartaa kaikki vastustajan nappulat
motif-one-move = jättää vastustajalle vain yhden siirron

## The board

call-mill = Mylly!
call-double-mill = Kaksinkertainen mylly!
in-hand = { $count } kädessä
men-left =
    { $count } nappulaa{ $flying ->
        [yes] , hyppii
       *[no] {""}
    }
you = Sinä
human = Ihminen
mylly-level = mylly, taso { $level }
point-white = valkea
point-black = musta
point-barred = suljettu
point-empty = tyhjä
point-place = aseta tähän
point-take = ota se
point-reach = siirrä tähän
point-move = voi siirtyä
spoken-move = siirtää pisteestä { $source } pisteeseen { $target }
spoken-place = asettaa pisteeseen { $target }
spoken-take = ottaa { $points }
task-place =
    Aseta nappula vapaaseen pisteeseen{ $slides ->
        [yes] , tai siirrä yhtä
       *[no] {""}
    }.
task-slide = Siirrä nappulaa viivaa pitkin vapaaseen pisteeseen.
task-fly = Saat hyppiä: siirrä nappula mihin tahansa vapaaseen pisteeseen.
task-take =
    Ota { $count ->
        [one] yksi ympyröidyistä nappuloista
       *[other] ympyröidyistä { $count } nappulaa, yksi kerrallaan
    }.
task-give-up =
    Poista { $count ->
        [one] yksi ympyröidyistä omista nappuloistasi
       *[other] ympyröidyistä { $count } omaa nappulaa, yksi kerrallaan
    }.
removal-settled = Asettelu on päättynyt, ja myllyt ratkaisevat, montako nappulaa kumpikin ottaa.
removal-full = Lauta on täynnä.
removal-no-mills = Asettelu päättyi ilman myllyjä.
removal-blocked = Toinen ei voi siirtää.
value-win = voitto
value-draw = tasapeli
value-loss = tappio
value-win-in = voitto ({ $count })
value-loss-in = tappio ({ $count })
value-cursed-win = kirottu voitto
value-blessed-loss = siunattu tappio
short-cursed-win = kirottu
short-blessed-loss = siunattu
badge-win = V
badge-loss = T

## Play

your-move = Sinun vuorosi
side-to-move = { $side } on vuorossa
name-thinks = { $name } miettii
aim-takes = Kolme rivissä on mylly, jolla otetaan vastustajan nappula.
aim-see-rules = Kolme rivissä on mylly. Säännöt kertovat, mitä sillä saa.
repetition-near = Jos tämä asema toistuu vielä kerran, peli on tasan.
quiet-limit-near = Peli on tasan, jos { $count } seuraavalla vuorolla ei oteta nappulaa.
after-move = Siirron { $move } jälkeen
earlier-position = Tämä on aiempi asema.
back-to-game = Takaisin peliin
a-draw = Tasapeli
you-win = Voitit
name-wins = { $name } voittaa
play-again = Pelaa uudelleen
review-the-game = Käy peli läpi
engine-stopped = Kone on pysähtynyt
try-again = Yritä uudelleen
change-players = Vaihda pelaajat
paused = Tauko
continue = Jatka
saved = Tallennettu
not-saved = Ei tallennettu
notice-followed = Peli on jatkunut toisessa ikkunassa tai päätteessä, ja lauta on seurannut sitä.
notice-forked = Tämä peli on auki tai muuttunut myös muualla, joten se jatkuu kopiona. Molemmat ovat omissa peleissäsi.
notice-restarted = { $name } oli sammunut siirtojensa välillä, ja se käynnistettiin uudelleen.
move-loses =
    { $move } { $sure ->
        [yes] häviää
       *[no] luultavasti häviää
    }
move-drops-win =
    { $move } { $sure ->
        [yes] menettää
       *[no] luultavasti menettää
    } voiton
could-win =
    Oli siirto, joka { $sure ->
        [yes] voittaa
       *[no] luultavasti voittaa
    }.
could-hold =
    Oli siirto, joka { $sure ->
        [yes] pitää
       *[no] luultavasti pitää
    } tasapelin.
take-it-back = Peru siirto
play-on = Jatka peliä
try-move = Kokeile { $move }
hint-exact = Parhaalla pelillä tulos on { $value }.
hint-estimate = myllyn arvio on { $value }, kun 1 on nappula.
resign-question = Luovuttaako { $side }?
agree-a-draw = Sovi tasapeli
a-person = Ihminen
rank-beginner = aloittelija
rank-casual = harrastaja
rank-strong = vahva
rank-full = täysi vahvuus
play-from-here = Pelaa tästä asemasta
go-on = Jatka
start = Aloita

## The site's store

export-all = Vie kaikki pelit ja analyysit
download-failed = Lataus epäonnistui, joten tarkista yhteys ({ $cause })
store-full = Selaimen tallennustila on täynnä.
store-newer = Tallennetut pelit ovat myllyn uudemmasta versiosta. Sulje kaikki sen välilehdet ja avaa se uudelleen.
store-refused = Selain ei suostu tallentamaan pelejä ({ $cause }).

## Analyse, and Set up

about-level = Suunnilleen tasan
stands-better = { $side }lla on parempi asema
probably-winning = { $side } luultavasti voittaa
drawn-at-best = Tasapeli parhaalla pelillä
drawn-by-curse = Tasapeli: { $side }n kirottu voitto
curse-explained = Siirtoraja tai toisto ehtii ennen voittoa.
wins-in = { $side } voittaa { $count } siirrossa
wins-at-best = { $side } voittaa parhaalla pelillä
all-exact = Kaikki arvot ovat tarkkoja.
partly-exact = Se on tarkka, mutta osa siirroista on arvioitu.
proved = Haku on todistanut sen.
all-estimated = Arvot ovat arvioita, yksikkönä nappula.
depth =
    syvyys { $depth }{ $done ->
        [yes] , valmis
       *[no] {""}
    }
thinking = miettii
no-score = ei arvoa
replies-lose = { $losing }/{ $replies } häviää
no-reply-loses = mikään ei häviä
position-copied = Asema on kopioitu.
game-copied = Peli on kopioitu.
deleted = Siirrot on poistettu. Roskakorin viereinen nuoli palauttaa ne.
sign-1 = hyvä siirto
sign-2 = virhe
sign-3 = erinomainen siirto
sign-4 = karkea virhe
sign-5 = kiinnostava siirto
sign-6 = kyseenalainen siirto
sign-7 = ainoa siirto
sign-10 = tasan
sign-13 = epäselvä
sign-14 = Valkealla on pieni etu
sign-15 = Mustalla on pieni etu
sign-16 = Valkealla on etu
sign-17 = Mustalla on etu
sign-18 = Valkealla on voittoasema
sign-19 = Mustalla on voittoasema
sign-146 = uutuus
setup-headline = Rakenna asema
setup-task = Lisää nappula napsauttamalla pistettä, ja poista se napsauttamalla uudelleen.
setup-over = Peli on tässä päättynyt.

## Opening a game

open-a-game = Avaa peli
choose-a-game = Valitse peli
given-at-start = Käynnistettäessä annetut
your-analyses = Omat analyysit
unfinished = Kesken
finished = Päättyneet
pasted = Liitetyt
game-number = peli { $number }
game-of-file = { $file }, peli { $number }
turns =
    { $count } { $count ->
        [one] vuoro
       *[other] vuoroa
    }
first-of = ensimmäiset { $shown }, kaikkiaan { $count }
no-games = Täällä ei vielä ole pelejä.
no-match = Mikään peli ei vastaa näitä sanoja.
nothing-found = Peliä tai asemaa ei löytynyt.
games-unread = { $count } peliä ei voitu lukea.
delete = Poista
really-delete = Poistetaanko?

## Review

review-a-game = Käy peli läpi
review-help = Liitä peli, pudota tiedosto tähän tai valitse tallennettu peli.
no-game-open = Peliä ei ole avattu
reviewing = Peliä käydään läpi
mistakes-found =
    { $count } { $count ->
        [one] virhe
       *[other] virhettä
    }
show-it = Näytä
decides = ratkaisee
position-is = Asema on { $standing }.
best-was = Paras oli { $move } ({ $value }).
best-line = Paras jatko
punishment = Kumous
find-better = Etsi { $side }lle parempi siirto
keep-the-win = Säilytä voitto.
hold-the-draw = Pidä tasapeli.
grade-right = { $move } on oikein
grade-likely-right = { $move } on luultavasti oikein
grade-unclear = mylly ei osaa sanoa, riittääkö { $move }
grade-likely-wrong = Luultavasti ei { $move }
grade-wrong = Ei { $move }
next-mistake = Seuraava virhe
skip = Ohita
done = Valmis

## Train

goal-hold =
    { $count ->
        [one] Yksi siirto
       *[other] Kaksi siirtoa
    } pitää tasapelin
goal-win =
    { $count ->
        [one] Yksi siirto
       *[other] Kaksi siirtoa
    } voittaa
goal-finish = Voita { $count } siirrossa
goal-ending = Voita tämä loppupeli
you-are = Olet { $side }.
best-play-takes =
    Paras peli vie { $count } { $count ->
        [one] siirron
       *[other] siirtoa
    }.
you-win-in = Voitat { $count } siirrossa. Puolustus on täydellinen.
move-too-slow = { $move } ei voita ajoissa
move-holds = { $move } pitää tasapelin.
move-wins = { $move } voittaa.
solved = Ratkaistu
you-have-won = Voitit
win-has-gone = Voitto on mennyt
score = { $solved }/{ $tried } ensi yrittämällä
puzzles-from-tables = Uudet tehtävät poimitaan taulukoistasi, sikäli kuin ne riittävät.
puzzles-built-in = Nämä tehtävät tulevat myllyn mukana.
puzzles-solve = Ratkaise peli, niin saat loputtomasti uusia ja kaikki loppupelit.

## My games and puzzles

learn-help = Pudota pelisi tai kansiollinen niitä tähän. mylly etsii virheesi ja tekee niistä tehtäviä.
add-saved-games = Lisää täällä pelatut pelit
no-finished-games = Täällä ei ole vielä pelattu yhtään peliä loppuun.
learn-totals = Läpikäytyjä pelejä: { $games }. Tehtäviä kaikkiaan: { $puzzles }.
learn-kept = Jokainen peli tallentuu heti valmistuttuaan.
learn-estimated = Osa näistä virheistä perustuu arvioihin.
review-games =
    Käy läpi { $count } { $count ->
        [one] peli
       *[other] peliä
    }
games-left = Käydään läpi: { $count } jäljellä
puzzles-due =
    { $count } { $count ->
        [one] tehtävä
       *[other] tehtävää
    } tälle päivälle
puzzles-read =
    Luettiin { $count } { $count ->
        [one] tehtävä
       *[other] tehtävää
    }.
phase = Vaihe
opening = Avaus
per-hundred = 100 siirrossa
per-game = Pelissä
find-better-than = Etsi parempi siirto kuin { $move }
find-the-best = Etsi paras siirto
not-the-solution = { $move } ei ole tehtävän ratkaisu
comes-back-tomorrow = Tämä tehtävä palaa huomenna.
comes-back-later = Tämä tehtävä palaa myöhempänä päivänä.
progress-newer = Edistymisesi on tallentanut uudempi mylly, joten siihen ei kosketa.
progress-unstored = Selaimen tallennustila on täynnä tai estetty, joten tämä ei säily.

## Solve

solve-title = Ratkaise: { $rules }
solve-whole = Koko peli
solve-endings = Loppupelit, enintään { $count } nappulaa kummallakin
solve-cost = Se vie noin { $time }, enintään { $memory } muistia ja enintään { $disk } levytilaa.
solve-nothing = Tämä on jo ratkaistu.
solve-lacks-memory = Muistia on liian vähän vapaana. Sulje muita ohjelmia tai ratkaise vähemmän.
solve-lacks-disk = Levytilaa on liian vähän vapaana. Tee tilaa tai ratkaise vähemmän.
solving = Ratkaistaan: { $percent }
solve-done = Ratkaisu on valmis, ja sen arvot ovat tarkkoja.
solve-stopped = Ratkaiseminen on pysäytetty. Tehty työ säilyy.
solve-not-resumed = Kesken jäänyt ratkaiseminen ei voinut jatkua itsestään. Aloita se uudelleen; tehty työ säilyy.

## The labels of the page

play = Pelaa
analyse = Analyysi
review = Kertaus
train = Harjoitus
rules = Säännöt
undo = Peru
hint = Vihje
pause = Tauko
resign = Luovuta
new-game = Uusi peli
players = Pelaajat
your-games = Omat pelit
warn-me-after-a-blunder = Varoita karkean virheen jälkeen
engine = Kone
legend-exact = tarkka
legend-estimated = arvio
legend-losing = häviävät
open = Avaa
set-up = Rakenna
position = Asema
game = Peli
put-on-the-board = Laudalle
white = Valkea
black = Musta
nothing = Ei mitään
to-move = Vuorossa
white-in-hand = Valkealla kädessä
black-in-hand = Mustalla kädessä
switches = Valinnat
the-start = Alku
no-men-at-all = Ei nappuloita
cancel = Peruuta
retry-mistakes = Korjaa virheet
export-pgn = Vie PGN
show-a-move = Näytä siirto
start-again = Aloita alusta
next-puzzle = Seuraava tehtävä
puzzles = Tehtävät
placing = Asettelu
sliding = Siirtely
flying = Hyppiminen
endings-to-win = Voitettavat loppupelit
difficulty = Vaikeus
easy = Helppo
medium = Keskitaso
hard = Vaikea
solve = Ratkaise
my-games-and-puzzles = Omat pelit ja tehtävät
games = Pelit
folder = Kansio
export = Vie
drill = Harjoittele
i-am = Olen
forget-all-this = Unohda kaikki tämä
overview = Yhteenveto
solve-offer = Kun peli on ratkaistu, taso 20 pelaa täydellisesti, ja vihjeet ja varoitukset ovat tarkkoja.
switches-if-any = Mahdolliset valinnat
read-these-rules = Lue nämä säännöt
play-with-a-clock = Pelaa kellon kanssa
minutes-each = Minuutteja kummallekin
seconds-added-a-turn = Lisäsekunteja vuorosta
an-engine-moves = Kone siirtää
pace-none = heti
pace-usual = hetken päästä
pace-slow = hitaasti, katselua varten
choose-a-file = Valitse tiedosto
open-this-text = Avaa tämä teksti
solve-about = mylly laskee jokaisen aseman tuloksen kerran ja tallentaa sen levylle. Sen jälkeen arvot ovat tarkkoja.
how-much = Kuinka paljon
solve-meanwhile = Voit pelata sillä välin. Tehty työ säilyy, jos pysäytät, ja mylly jatkaa siitä uudelleen käynnistyttyään.
stop = Pysäytä
settings-and-keys = Asetukset ja näppäimet
language = Kieli
as-the-browser = Selaimen mukaan
theme = Teema
as-the-system = Järjestelmän mukaan
light = Vaalea
dark = Tumma
sound = Ääni
key-point = Pisteen nimen kirjoittaminen napsauttaa sitä
key-step = Siirto taakse tai eteen
key-ends = Alku tai loppu
key-variation = Toinen muunnelma
key-tab = Laudalle, jossa piste valitaan nuolilla ja Enterillä
key-escape = Laske nappula takaisin tai poistu kentästä
key-paste = Avaa peli tai asema
modes = Tilat
board = Lauta
whites-advantage = Valkean etu
board-help = Pisteet. Käytä nuolinäppäimiä ja Enteriä tai kirjoita pisteen nimi.
status = Tilanne
moves = Siirrot
moves-help = Siirrot tulevat tähän.
best-lines = Parhaat jatkot
every-move = Kaikki siirrot ja niiden arvot vuorossa olevalle
name-of-this-analysis = Tämän analyysin nimi
analyse-help = Siirrä vapaasti tai liitä peli tai asema.
comment-on-this-move = Kommentoi tätä siirtoa
comment = Kommentti
add-or-remove-a-sign = Lisää tai poista merkki
make-this-the-main-line = Tee tästä päämuunnelma
delete-from-this-move = Poista tästä siirrosta alkaen
bring-back-what-was-deleted = Palauta poistetut
setup-help = Rakenna asema tai aloita alusta millä tahansa säännöillä
copy-the-position = Kopioi asema
copy-the-game-as-pgn = Kopioi peli PGN-muodossa
download-the-game-as-pgn = Lataa peli PGN-muodossa
review-the-main-line = Käy päämuunnelma läpi
play-on-from-this-position = Jatka peliä tästä asemasta
the-value-after-each-move = Arvo kunkin siirron jälkeen
mistakes = Virheet
review-export-help = Lataa peli, johon virheet on merkitty
import-help = Avaa asematiedosto tai tehtäväpaketti
download-my-puzzles-as-a-pack = Lataa tehtäväni pakettina
close = Sulje
swap-sides = Vaihda puolia
a-game-or-a-position = Peli tai asema
paste-help = Liitä peli tai asema: PGN, siirtoluettelo, PlayOK, GoldToken, Sanmill tai JSON
search-the-games = Hae peleistä
previous-move = Edellinen siirto
left-arrow = Nuoli vasemmalle
next-move = Seuraava siirto
right-arrow = Nuoli oikealle
the-end = Loppu
