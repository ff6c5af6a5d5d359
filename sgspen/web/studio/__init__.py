"""What the studio's page asks of its server. The page owns the draft, and sends it along."""
