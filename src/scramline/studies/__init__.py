"""The questions that players ask, ready-made: each turns a small form into scenarios and answers them."""

from scramline.studies.answering import RECIPES, Request, Setting, Subject, answer, fairness, setting_for
from scramline.studies.recipe import Answer, Bench, Recipe

__all__ = ["RECIPES", "Answer", "Bench", "Recipe", "Request", "Setting", "Subject", "answer", "fairness", "setting_for"]
