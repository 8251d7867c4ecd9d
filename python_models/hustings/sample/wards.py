def files() -> dict[str, str]:
    return {"local/own.csv": "election_date,council,ward,party,votes\n2024-05-02,A,B,Lab,3\n"}
