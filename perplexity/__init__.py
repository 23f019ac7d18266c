"""The 2021 study: score sentences under a language model, and regress on their profile."""
