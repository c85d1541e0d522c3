"""Reading search problems as people write them: JSON jobs and plain edge lists."""
