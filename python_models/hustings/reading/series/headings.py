"""What the headings of dated tables say, in the languages in which polls are most often listed."""

from hustings.reading.headings import Term

DATE = Term(
    r"day|when|data|period[eo]?|zeitraum|befragung\w*|feldzeit|terrain|rilevazione|termin|日付",
    r"dates?|dat(um|o|ums)|fechas?|fieldwork|polling day|wahltag|paivamaara|tarih|дата|даты",
)
START = Term(r"von|vom|du|fran|od", r"start\w*|from|begin\w*|anfang|debut|ini[cz]io|first day")
END = Term(r"bis|au|till|do", r"end|ended|enddate|to$|until|ende|fin|fine|fim|eind\w*|last day")
PUBLISHED = Term(
    r"added",
    r"publ\w*|pubbl\w*|releas\w*|created|updated|veroffentlich\w*|gepubliceerd|divulgacao",
)
ELECTION = Term(r"polling day", r"elections?|elec+ion\w*|elezion\w*|wahl(tag|datum|termin)?")
YEAR = Term(r"year|jahr|annee|ano|anno|jaar|ar|rok|vuosi|год", r"(election|wahl) ?(year|jahr)")
MONTH = Term(r"month|monat|mois|mes|mese|maand|manad")
DAY = Term(r"day|tag|jour|dia|giorno|dag")

POLLSTER = Term(
    r"house|company|organi[sz]ation|agency|institute?|institut[oi]?|istituto|bureau|empresa|casa"
    r"|poll|poll source|polling|agentura|opinionsinstitut|peiler",
    r"pollsters?|firm|polling (company|organi[sz]ation|house|agency|institute)|sondeur"
    r"|encuestadora?|\w+institut|institu\w+ de \w+|pracownia|sondazownia|sondaggista",
)
SAMPLE_SIZE = Term(
    r"sample ?size|(un)?weighted (n|base)",
    r"sample ?size|respondents|interviews|surveyed|befragten?|stichprobe\w*|echantillon|muestra"
    r"|amostra|campione|steekproef|urval|proba|probka|выборка",
)
MAY_BE_SIZE = Term(r"n|sample|size|base")  # or a party, if its numbers are small
COUNTRY = Term(r"country( name)?|pays|pais|paese|staat|kraj|страна")
REGION = Term(
    r"states?|regions?|regione|regiao|area|scope|geography|geo|nation|province|provinc?ia|territory"
    r"|land|bundesland|gebiet|parliament|parlament|constituency|district|county|seat|location"
    r"|coverage|level|estado|uf|ambito|comunidad( autonoma)?|canton|kanton|wojewodztwo|lan|name",
)
NATIONWIDE = Term(
    r"national\w*|nacional|nazionale|nationwide|federal|countrywide|whole country|total|overall|all"
    r"|bund|bundestag|bundesweit|riket|landelijk|gb|uk|us|usa|u s|(great )?britain"
    r"|united (kingdom|states)"
)
SHARE = Term(r"(poll )?support|value|result|intention|wert|ergebnis|valeur|valor|estimate")
POLL_ID = Term(r"id", r"(poll|question|survey) id")
SUMMARY_ROW = Term(r"totals?|sum|mean|median", r"average|\w*schnitt|moyenne|promedio|gemiddelde")
# In place of a pollster. Pollsters too have "election" in their names, but not at the end.
RESULT_ROW = Term(
    r"results?|resultats?|resultados?|risultati|val|\w+(tags|rats)wahl|\w+valet|\w*verkiezingen",
    r"(elections?|election results?|\w*ergebnis)( \d+)*$|^(\d+ )?(elections|elecciones|elezioni"
    r"|eleicoes|wybory|\w+tagswahl)",
)

# Answers that are no party. DK and NS are parties too, which the results will show.
UNDECIDED = Term(
    r"dk|dks|ns|nc|nr|nsp|wnv|none|refused|no (answer|opinion|response)|blank|weiss nicht|vet ej",
    r"undecided|uncertain|unsure|not sure|do ?n ?o?t know|(would|will|wo) ?n ?o?t vote|not voting"
    r"|unentschl\w+|unentschieden\w*|indecis\w*|ne sa(it|is) pas|no sabe|nao sabe|non sa"
    r"|osakra|weet niet|niezdecydowan\w+|nie wiem|kararsiz\w*|ved ikke|vet ikke",
)
# Figures that are never a party's, whatever they add up to.
NO_SHARE = Term(
    r"week|wk|woche|kw|semaine|semana|settimana|vecka|wave|welle|quarter|cycle|weight|precision"
    r"|error|grade|rating|score|net|spread|gap|abstand|ecart|avance|ventaja|vantagem|vantaggio"
    r"|distacco|voorsprong|przewaga|duration|month|day|mo e|totals?",
    r"lead$|margin|vorsprung|days|weeks|approv\w+|disapprov\w+|response rate|(?<=\s)(grade|rating)",
)
