"""Where candidates come from. Each module offers one `Family` or helps the others to."""
