return "2.0.0"
