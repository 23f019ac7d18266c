name: polite
extend: en-2024
prompt: "Please take your time. {instruction}, and reply with that sentence alone."
