"""Score a checkpoint: on public corpora, or on a labelled file."""
