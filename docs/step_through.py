"""One stage on six rows, to step through: `python -m pdb -m docs.step_through`."""

from reference_sgb import GradientBoostingRegressor

X = [[1], [2], [3], [4], [5], [6]]
y = [12, 10, 8, 14, 11, 9]

model = GradientBoostingRegressor(n_estimators=1, max_depth=1, learning_rate=0.2, init=10)
model.fit(X, y, bags=[[0, 1, 3, 4]])
print(model.predict(X))
