"""What emoji mean, in words, from three small public lexicons."""

from collections import defaultdict
from pathlib import Path

from emo_demo.errors import InputError
from emo_demo.text.featuriser import plain_spelling
from emo_demo.training.corpora.rows import csv_rows, tab_rows

CREDITS = {
    "emoji2vec's descriptions (Eisner et al., 2016)": "MIT",
    "EmoTag1200 (Shoeb and de Melo, 2020)": "MIT",
    "Emoji Sentiment Ranking (Kralj Novak et al., 2015)": "CC BY-SA 4.0",
}
_FEELINGS = {
    "anger": "angry",
    "disgust": "disgusted",
    "fear": "scared",
    "joy": "happy",
    "sadness": "sad",
    "surprise": "surprised",
}


def emoji_meanings(folder: Path) -> dict[str, str]:
    """A feeling's word is repeated by its strength, so that it weighs more in a mean of vectors."""
    if not folder.is_dir():
        raise InputError(f"{folder} is missing. docs/training.md says where to get its files.")
    words = defaultdict(list)
    for description, symbol in tab_rows(folder / "emoji_joined.txt"):
        words[plain_spelling(symbol.strip())].append(description.lower())
    for row in csv_rows(folder / "EmoTag1200-scores.csv"):
        for emotion, word in _FEELINGS.items():
            words[row["emoji"]] += [word] * int(6 * float(row[emotion]) ** 2)
    for row in csv_rows(folder / "Emoji_Sentiment_Data_v1.0.csv"):
        if row["Emoji"] in words:
            valence = (int(row["Positive"]) - int(row["Negative"])) / (int(row["Occurrences"]) + 20)
            words[row["Emoji"]] += ["good" if valence > 0 else "awful"] * int(4 * abs(valence))
    return {symbol: " ".join(meaning) for symbol, meaning in words.items()}
