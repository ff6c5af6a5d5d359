"""The parts of `sgspen parse`: inputs, workers, writers and the destination."""
