{app/point app.points/read-point}
