"""The models of the post "2026-voter-flows", baseline and latent: one matrix holds everywhere."""
