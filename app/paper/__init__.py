"""An assessment on paper: its stored sheets, printing them, and marking from them."""
