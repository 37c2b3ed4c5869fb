"""Climbs and falls with no campaign: each is played in a throwaway one, and nothing is kept."""
