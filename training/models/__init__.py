from training.models.trainers import Trainer, TrainerRank
from training.models.trainings import Bank, HouseRate, Passage, State, Step, Training

__all__ = ["Bank", "HouseRate", "Passage", "State", "Step", "Trainer", "TrainerRank", "Training"]
