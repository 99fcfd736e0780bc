"""Races. Each racer has an ordinary game; these modules seat the racers and rank them."""
