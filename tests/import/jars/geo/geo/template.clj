(hello {{name}
