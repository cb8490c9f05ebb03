# What sections 5.5 to 5.7 of Collignon (2019) say of Wu et al.'s models, in words and with no
# numbers. collignon2019_chapter5.yaml explains the fields.
source: Collignon 2019
dataset: wu2018
target: wu2018
measures: locality/measures.csv
evidence: original data
claims:
  - {id: local_ucb_needs_bonus, section: "5.5", measure: bonus_gain, rule: effect, sign: 1,
     claim: "Local GP-UCB leans on its bonus for uncertainty, β: refitted without it, it predicts held-out rounds worse",
     published: "in words", quantity: "Pseudo-R² with β against without"}
  - {id: local_ucb_predicts_neighbours, section: "5.6", figures: ["5.17"], measure: predicts_nearby, rule: weight, value: 1,
     claim: "Local GP-UCB predicts only tiles within one step of the last",
     published: "in words, from pictures of two people", quantity: "Share of its likeliest tiles that are so near",
     beside: {nearby.gp_ucb_local: share of its probability, nearby.people: share of people's choices}}
  - {id: short_reach_is_not_locality, section: "5.7", headline: true, measure: nearby_unexplained, rule: effect, sign: 1,
     claim: "A short reach of generalisation cannot by itself explain how locally people search",
     published: "in words", quantity: "Share of choices within one step of the last, people against a model with only that reach",
     beside: {nearby.people: people, nearby.gp_ucb: the model}}
