"""What local elections imply for the whole country."""

from hustings.charts.national import local_votes
from hustings.core.phrases import percent
from hustings.report.blocks import Figure, Group, records, sentence
from hustings.report.source import Source
from hustings.report.wording import counted, joined

# Measured by benchmarks/places_wards.py.
BRITISH_RECORD = (
    "In the local elections of 2022 to 2025 the method came within two points of the BBC's "
    "projected share on average, but its widest gap was over four."
)
UNTESTED = "The method has been tested only on Britain's elections, not on these."


def local_vote(source: Source) -> Group:
    votes = source.read("from national_equivalent_vote order by election_date desc, share desc")
    if votes.empty:
        return Group("", [])
    first, *rest = records(votes[votes["election_date"] == votes["election_date"][0]].head(3))
    interval = source.interval(percent(first.share_lower), percent(first.share_upper))
    rivals = joined([f"{source.party_name(row.party)} {percent(row.share)}" for row in rest])
    record = BRITISH_RECORD if source.is_british else UNTESTED
    text = (
        f"Had every ward voted in {first.election_date:%B %Y}, {source.party_name(first.party)} "
        f"would have had about {percent(first.share)} ({interval}), {rivals}. That rests on "
        f"{counted(first.wards, 'ward')} in {counted(first.councils, 'council')}. People vote "
        f"differently in local elections, so it is no forecast of a general one. {record}"
    )
    return Group(
        "What local elections imply for the country",
        [
            sentence("local_vote_finding", text),
            Figure(
                "national_equivalent_vote",
                votes,
                "The national equivalent vote at local elections",
                "Each party's share had every ward in the country voted, in its "
                f"{source.interval_name}. Places that did not vote are inferred.",
                draw=local_votes,
                parties=source.parties,
                credit=source.credit("local/", "general/", "small_areas/"),
                caveats=("local_vote_finding",),
                is_wide=True,
            ),
        ],
    )
