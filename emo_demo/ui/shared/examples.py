"""The Analyze page's one-click examples. The page opens on the first."""

# In the first two, one word carries the news, so that word importance has something to show.
EXAMPLES: dict[str, tuple[str, ...]] = {
    "🎉 Good news": ("I got the JOB", "What did you do then?", "I started crying"),
    "🥀 Bad news": ("My dog died", "What did you do then?", "I started crying"),
    "📦 Complaint": (
        "My order is two weeks late",
        "Please allow ten more days.",
        "This is ridiculous, I want my $40 back NOW",
    ),
    "🌙 Noises": ("are you awake?", "yes, why", "someone is outside and im really scared"),
    "📱 Texting": ("omg this pizza is sooooo good <3 #bestdayever",),
    "📅 Plain": ("The meeting is at 3pm in room 12",),
    "🚫 Rude": ("nobody asked you, you 1d10t",),
}
FIRST_EXAMPLE = next(iter(EXAMPLES.values()))
