"""What people call a row or column of totals."""

TOTAL = (
    r"(?i)((grand|sub|national|overall)[ -]?)?(totals?|sum|totale|totaal|summe|gesamt|insgesamt)"
    r"( ?\(.*\)|[ _](valid[ _])?votes( cast)?)?:?|all (areas|wards|districts|councils|seats)"
)
