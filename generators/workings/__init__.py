"""The parts, wrong answers and worked solutions that kinds about one method share."""
