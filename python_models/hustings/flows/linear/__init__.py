"""The post's two models, in which one matrix holds in every area: baseline and latent."""
