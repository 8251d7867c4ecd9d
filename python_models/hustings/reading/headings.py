"""What a heading says that it is, in the languages in which results are most often published.

Arithmetic decides first. These words settle only what it leaves open.
"""

import re
from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache

from hustings.reading.words import plain

# Words that go with any heading and tell none apart: "number of", "votes", a year, "(B)".
_FILLER = re.compile(
    r"votes?|voters?|ballots?|papers?|cast|count|number|num|no|nr|nb|of|the|all|and|\d+|\w"
    r"|(erst|zweit)?stimmen|anzahl|zahl|der|voix|nombre|des?|du|votos?|qt|antall?|numero|voti|schede|en|em"
    r"|stemmen|aantal|roster|stemmer|aanet|glos\w*|liczba|hlasy|голос\w*"
)


@lru_cache(maxsize=4096)
def words(label: Hashable) -> tuple[str, ...]:
    """In lower case and without accents: `TotalVotes` and `total_votes` are the same two."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", str(label))
    return tuple(re.findall(r"[^\W_]+|%", plain(spaced).replace("ł", "l")))


def telling_words(label: Hashable) -> tuple[str, ...]:
    """Without those that any heading may have: `Red votes 2024` is just `red`."""
    return tuple(word for word in words(label) if not _FILLER.fullmatch(word))


@dataclass(frozen=True)
class Term:
    """Called with a heading, says whether the heading means this."""

    alone: str  # phrases that mean it with nothing but filler beside them
    within: str = ""  # phrases that mean it wherever they stand, since no party has them

    @lru_cache(maxsize=65_536)  # noqa: B019 - the terms are constants, so none is kept too long
    def __call__(self, label: Hashable) -> bool:
        halves = str(label).split("/")
        if len(halves) == 2 and min(map(len, halves)) > 3 and any(map(self, halves)):
            return True  # in one of two languages
        whole, telling = " ".join(words(label)), " ".join(telling_words(label))
        alone = f"({self.alone})( ({self.alone}))*"
        is_within = self.within and re.search(rf"(?<!\S)({self.within})(?!\S)", whole)
        return bool(is_within or re.fullmatch(alone, whole) or re.fullmatch(alone, telling))


_SUMS = (
    r"(sub|sous|grand)?tota(ls?|le|les|ux|al|lt|li)|(zwischen|gesamt)?summe|(ins)?gesamt|zusammen"
    r"|ogolem|razem|celkem|yhteensa|osszesen|toplam|ukupno|итого|всего|合計|合计|小計|계|합계"
)
TOTAL_ROW = Term(r"sum|summa|suma|soma|overall|all (areas|wards|districts|councils|seats)", _SUMS)
TOTAL = Term(
    rf"{_SUMS}|sum|summa|suma|soma|grand|overall|national|valid\w*|formal|ballots?( cast)?"
    r"|votes cast|polled|gultige?\w*|abgegebene?\w*|wahlende|wahler(innen|inn|in)?|exprimes"
    r"|suffrages|votant(s|es|i)|emitidos|geldige\w*|opkomst|giltiga|gyldige|wazn\w+|platne"
)
ROLL = Term(
    r"roll|register|censo|electoral|padron|lista nominal|aptos|rvs?",
    r"electorate|electors|registered|eligible|enrol+(ed|ment)|(wahl|stimm)berechtigt\w*"
    r"|inscri(ts|tos|ptos)|electeurs|electores|elettori|iscritti|eleitor(es|ado)|kiesgerechtigd\w*"
    r"|rostberattigade|stemmeberettig\w*|aanioikeutet\w*|uprawnion\w*|volici|избирател\w*|有権者数?",
)
VOTERS = Term(r"voters|votes")  # the roll, the total or a party: only arithmetic can tell
NON_VOTERS = Term(
    r"dnv|did not vote|non ?voters?|not voted|abstain(ed|ers)?|abstentions?|abstencion(es)?"
    r"|abstenc(ao|oes)|astenuti|nichtwahle\w*|thuisblijvers"
)
SPOILT = Term(
    r"invalid\w*|spoil(t|ed)|rejected|informal|void|blanks?|(over|under) ?votes|ungultige?\w*"
    r"|leere|nul(s|os?|le|l)?|blancs?|blancos?|brancos?|bianche|ongeldige?\w*|ogiltiga|blanka"
    r"|ugyldige|blanke|niewazn\w+|neplatne|無効票?"
)
OTHERS = Term(
    r"oth|others?|rest|sonstige|andere|ubrige|autres|divers|otros|outros|altri|overige?|ovriga"
    r"|candidates|parties|parteien"
)
MARGIN = Term(
    r"majority|maj|plurality|vorsprung|mehrheit|majorite|mayoria",
    r"lead$|margin( of error)?|diff(erence|erenz)?",
)
CHANGE = Term(
    r"change|chg|prev(ious)?|vorperiode|vorwahl|veranderung|evolution|variacion", r"swing$"
)
RATE = Term(
    r"share|anteil|per cent", r"%|pct|percent\w*|proz(ent)?|proc(ent)?|pourcent\w*|porcent\w*"
)
SEATS = Term(
    r"seats|vacancies|sitze|mandate|sieges|escanos|diputados|seggi|zetels|\w*mandater", r"seats$"
)
DETAIL = Term(
    r"year|jahr|annee|ano|anno|rank|round|moe|undecided|don t know|dont know|latitude|longitude"
    r"|lat|lon|version|participation|participacion|affluenza",
    r"turn ?out\w*|wahlbeteiligung|valdeltagande|frekwencja|population|einwohner\w*|poblacion"
    r"|habitant(s|es)|precincts|stations|mesas",
)
CODE = Term(
    r"id|nr|index|key|unnamed",
    r"(?<=\s)id|\w*code|\w*fips|geoid|ags|gkz|gss|insee|cod(igo|ice)?|kod|\w*nummer|\w*schlussel",
)
AREA = Term(
    r"name",
    r"area|ward|precinct|count(y|ies)|district|constituency|seat|division|riding|station|booth"
    r"|place|municipality|town|\w*gebiet\w*|\w*gemeinde|\w*bezirk|wahlkreis|commune|bureau"
    r"|circonscription|municipio|mesa|seccion|comune|sezione|gemeente|stembureau|kommun\w*|gmina"
    r"|council|state|regio(n|ne)?|provinc\w+|departement|kreis",
)
PARTY = Term(
    r"list[ae]?|option|choice|answer|nuance|sigla|siglas|gruppenname|gruppe",
    r"party|partei\w*|parti|partido|partito|partij|puolue|komitet|affiliation|nuance|партия|政党"
    r"|parti(navn|namn|beteckning)|lijst(naam)?|descrlista|k?strana|votavel",
)
CANDIDATE = Term(
    r"name|nom|nombre|nome|naam",
    r"candidat\w*|kandida\w*|bewerber\w*|surname|last ?name|nachname|apellidos?|cognome",
)
VOTES = Term(
    r"votes?|count|stimmen|anzahl|voix|votos|voti|stemmen|roster|stemmer|aanet|glosy|hlasy|голос\w*",
    r"(candidate|party|ordinary) ?votes|votes (cast|for candidate|obtained)|voti (lista|candidato)"
    r"|得票数?",
)
# Columns that tell one contest, or one count of it, from another in the same file.
CONTEST = Term(
    r"wahl|stimme|type|typ",
    r"year|date|jahr|annee|ano|anno|datum|fecha|office|race|contest|election|round|tour|turno"
    r"|mode|method|stimmart|wahlart|ballot type|vote type",
)
