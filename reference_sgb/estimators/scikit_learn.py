"""What scikit-learn's tools ask of an estimator. Only they need it, so it is there to import."""

from inspect import signature
from typing import Any, ClassVar, Self

from ..errors import InputError, suggestion

ROUTED_METHODS = "fit", "predict", "predict_proba", "decision_function", "score"


class ScikitLearnEstimator:
    """Tags, and metadata routing: which of the arguments given to a pipeline or search are ours."""

    classifying: ClassVar[bool] = False

    def set_fit_request(self, **requests: bool | str | None) -> Self:
        """With metadata routing on, ask for arguments of `fit`, as in `sample_weight=True`."""
        return self._request("fit", requests)

    def set_predict_request(self, **requests: bool | str | None) -> Self:
        """The same for `predict`, and for a classifier's other ways of predicting."""
        for method in ROUTED_METHODS[1:-1]:
            if hasattr(self, method):
                self._request(method, requests)
        return self

    def set_score_request(self, **requests: bool | str | None) -> Self:
        """The same for `score`."""
        return self._request("score", requests)

    def get_metadata_routing(self) -> Any:
        """The requests so far. Passing an argument that has none is an error in scikit-learn."""
        from sklearn.utils.metadata_routing import MetadataRequest

        routing = MetadataRequest(owner=type(self).__name__)
        for method in filter(lambda name: hasattr(self, name), ROUTED_METHODS):
            earlier = getattr(getattr(self, "_metadata_request", routing), method).requests
            for name in self._arguments(method):
                getattr(routing, method).add_request(param=name, alias=earlier.get(name))
        return routing

    def _arguments(self, method: str) -> list[str]:
        parameters = signature(getattr(self, method)).parameters.values()
        return [parameter.name for parameter in parameters if parameter.default is None]

    def _request(self, method: str, requests: dict[str, bool | str | None]) -> Self:
        routing, known = self.get_metadata_routing(), self._arguments(method)
        for name, alias in requests.items():
            if name not in known:
                raise InputError(f"is not an argument of {method}; {suggestion(name, known)}", name)
            getattr(routing, method).add_request(param=name, alias=alias)
        self._metadata_request = routing  # `clone` copies the attribute of this name
        return self

    def __sklearn_tags__(self) -> Any:
        from sklearn import utils

        return utils.Tags(
            estimator_type="classifier" if self.classifying else "regressor",
            target_tags=utils.TargetTags(required=True),
            classifier_tags=utils.ClassifierTags() if self.classifying else None,
            regressor_tags=None if self.classifying else utils.RegressorTags(),
            input_tags=utils.InputTags(allow_nan=True, string=True),
        )
