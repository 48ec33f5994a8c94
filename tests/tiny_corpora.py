"""Every corpus that the default reads, as a few made-up rows in that corpus's own layout."""

import csv
from itertools import product

from emo_demo.labels import EMOTIONS, FEELINGS, TOXICITIES

WORDS = {"joy": "wonderful", "sadness": "miserable", "anger": "outrageous", "neutral": "blue"}
LEVELS = {"joy": 3, "sadness": -3, "anger": -2, "neutral": 0}
SIGNS = {"joy": "positive", "sadness": "negative", "anger": "negative", "neutral": "neutral"}
_SUBJECTS = ("day", "film", "job", "trip", "song", "house", "letter", "meal")
_OPENINGS = {"train": ("well", "oh", "now"), "dev": ("look",), "test": ("see",)}


def rows_of(split):
    """Texts with their emotions. No two splits share a text."""
    parts = product(_OPENINGS[split], _SUBJECTS, WORDS.items())
    return [(f"{opening} this {what} is {word}", felt) for opening, what, (felt, word) in parts]


def write_corpora(folder):
    def table(name, rows, header=None):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, delimiter="," if name.endswith(".csv") else "\t")
            writer.writerows([header.split(","), *rows] if header else rows)

    for split, long, short in (("train",) * 3, ("dev", "validation", "val"), ("test",) * 3):
        _split_corpora(table, rows_of(split), split, long, short)
    _whole_corpora(table, rows_of("train"))
    _panel(table, rows_of("test"))
    return folder


def _split_corpora(table, rows, split, long, short):
    for name, labels in (("original", FEELINGS), ("ekman", EMOTIONS)):
        table(f"goemotions/{name}/labels.txt", zip(labels))
        table(f"goemotions/{name}/{split}.tsv", [(t, labels.index(e), "id") for t, e in rows])
    lines = [(place // 3, t, e, SIGNS[e]) for place, (t, e) in enumerate(rows)]
    table(f"meld/{split}_sent_emo.csv", lines, "Dialogue_ID,Utterance,Emotion,Sentiment")
    codes = {"neutral": 0, "anger": 1, "joy": 4, "sadness": 5}
    table(f"dailydialog/{long}/dialogues_{long}.txt", [(f"{t} __eou__",) for t, _ in rows])
    table(f"dailydialog/{long}/dialogues_emotion_{long}.txt", [(codes[e],) for _, e in rows])
    gold, header = split.replace("test", "test-gold"), "ID,Tweet,Affect,Intensity"
    classes = [("id", t, "valence", f"{LEVELS[e]}: x") for t, e in rows]
    table(f"semeval2018/Valence-oc-En-{gold}.txt", classes, header)
    scores = [("id", t, "joy", (LEVELS[e] + 3) / 6) for t, e in rows]
    table(f"semeval2018/Valence-reg-En-{gold}.txt", scores, header)
    table(f"semeval2018/EI-reg-En-joy-{gold}.txt", [*scores, ("id", "grr", "anger", 1)], header)
    flags = [("id", t, int(e == "anger"), int(e == "joy")) for t, e in rows]
    table(f"semeval2018/E-c-En-{gold}.txt", flags, "ID,Tweet,anger,joy")
    rude = [(t, int(e == "anger")) for t, e in rows]
    comments = [(t, *[flag] * 6) for t, flag in rude]
    table(f"jigsaw/{long}.csv", comments, ",".join(["comment_text", *TOXICITIES]))
    name = "HatemojiCheck/test" if split == "test" else f"HatemojiBuild/{long}"
    table(f"hatemoji/{name}.csv", rude, "text,label_gold")
    for task in ("emoji", "irony"):
        table(f"tweeteval/{task}/{short}_text.txt", [(t,) for t, _ in rude])
        table(f"tweeteval/{task}/{short}_labels.txt", [(flag,) for _, flag in rude])
    table(f"emoji_csr16/{short}_sents.txt", [(t,) for t, _ in rows])
    table(f"emoji_csr16/{short}_emojis.txt", [(":red_heart:",) for _ in rows])


def _whole_corpora(table, rows):
    rude = [(t, int(e == "anger")) for t, e in rows]
    table("tweeteval/emoji/mapping.txt", [(0, "😊"), (1, "😂")])
    for situation, emotion in (("joyful", "joy"), ("sad", "sadness")):
        said = [(place, t) for place, (t, e) in enumerate(rows) if e == emotion for _ in range(4)]
        table(f"empatheticdialogues/{situation}.csv", said, "Dialog_ID,Text")
    joyful = [(t, "Joyful") for t, e in rows if e == "joy"]
    table("edos/MTurk_groundtruth_labels_9K.csv", joyful, "Dialog,Agreed emotion (2/3 vote)")
    table("semeval2017/downloaded/a.tsv", [(t, SIGNS[e], t) for t, e in rows])
    table("emoji_killiango/a.csv", [(t, "😊") for t, _ in rows], "text,label")
    table("emoji_rockinbinbin/tweets.csv", [(1, f"{t}, \\u2764") for t, _ in rows])
    votes = [(t, 1 - flag, 0) for t, flag in rude]
    table("convabuse/ConvAbuseEMNLPfull.csv", votes, "user,is_abuse.1,is_abuse.0")
    named = [(t, "Toxic" if flag else "Not Toxic") for t, flag in rude]
    table("surge_toxicity/toxicity_en.csv", named, "text,is_toxic")
    groups = ("gay", "deaf", "muslim", "old", "asian", "blind", "trans", "young", "black")
    table("identity_templates/words.csv", [("identity", group) for group in groups], "type,word")
    kinds = {"toxic": "vile", "nontoxic": "kind"}
    phrases = [("x", kind, f"{g} folk are {word}") for g in groups for kind, word in kinds.items()]
    table("identity_templates/en_sentence_templates.csv", phrases, "template,toxicity,phrase")
    table("isarcasm/train.En.csv", [(*row, "") for row in rude], "tweet,sarcastic,rephrase")
    ironic = [(t, int(e == "anger")) for t, e in rows_of("test")]
    table("isarcasm/task_A_En_test.csv", ironic, "text,sarcastic")
    table("lexicons/emoji_joined.txt", [("smile", "😊")])
    header = "emoji,anger,disgust,fear,joy,sadness,surprise"
    table("lexicons/EmoTag1200-scores.csv", [("😊", 0, 0, 0, 1, 0, 0)], header)
    header = "Emoji,Occurrences,Negative,Positive"
    table("lexicons/Emoji_Sentiment_Data_v1.0.csv", [("😊", 9, 1, 8)], header)
    held_back = (rows_of("dev") * 32)[:1000]
    labelled = [("web", e, e, LEVELS[e], 0, t) for t, e in held_back + rows]
    table("real_text/labelled.tsv", labelled, "source,emotion,feeling,valence,sarcastic,text")
    table("real_text/web.txt", [(t,) for t, _ in rows])


def _panel(table, rows):
    table("panel/brighter.tsv", [(t, f"fear|{e}") for t, e in rows], "text,label")
    table("panel/complaints.tsv", [(t, int(LEVELS[e] < 0)) for t, e in rows], "text,complaint")
    table("panel/reviews.tsv", [(t, LEVELS[e]) for t, e in rows], "text,rating")
    table("panel/editorials.tsv", [(t, -LEVELS[e]) for t, e in rows], "text,rating")
    table("panel/offensive.tsv", [(t, int(e == "anger")) for t, e in rows], "text,toxic")
