"""Names and numbers as a newspaper prints them."""

# The built-in series, and ParlGov's codes. Any other country is shown by its code.
COUNTRIES = {
    "GB": "Great Britain", "UK": "United Kingdom", "US": "United States", "AUS": "Australia",
    "BEL": "Belgium", "CAN": "Canada", "CYP": "Cyprus", "DEU": "Germany", "ESP": "Spain",
    "FIN": "Finland", "GBR": "United Kingdom (ParlGov)", "HRV": "Croatia", "IRL": "Ireland",
    "ISR": "Israel", "JPN": "Japan", "LUX": "Luxembourg", "MLT": "Malta", "NOR": "Norway",
    "POL": "Poland", "ROU": "Romania", "SVN": "Slovenia", "TUR": "Turkey", "Home": "Your country",
}  # fmt: skip


def roughly(count: float) -> str:
    return f"{float(f'{count:.2g}'):,.0f}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
