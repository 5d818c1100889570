from training.models.trainers import Expertise, Trainer
from training.models.trainings import Bank, HouseRate, Passage, State, Step, Training

__all__ = ["Bank", "Expertise", "HouseRate", "Passage", "State", "Step", "Trainer", "Training"]
