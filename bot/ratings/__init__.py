"""Rating methods: arrays in, arrays out."""
