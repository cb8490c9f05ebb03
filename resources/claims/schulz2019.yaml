# What the abstract of Schulz, Wu, Ruggeri & Meder (2019) says, in our words.
# Their model is GP-UCB with a fitted length-scale. Ours is fitted to all rounds at once.
source: Schulz et al. 2019
dataset: schulz2019
target: strategies
measures: development/measures.csv
evidence: original data
claims:
  - {id: children_explore_more, section: abstract, measure: explore_ratio, rule: effect, sign: 1,
     claim: "Children choose more new tiles than adults", published: "children higher"}
  - {id: children_earn_less, section: abstract, measure: mean_reward, rule: effect, sign: -1,
     claim: "Children earn less than adults", published: "children lower"}
  - {id: children_direct_more, section: abstract, figures: ["S16"], measure: uncertainty.ablated_gp_free_scale, rule: effect, sign: 1,
     claim: "Under GP-UCB, children direct their exploration at uncertainty more than adults", published: "children higher",
     beside: {uncertainty.general_free_scale: with the heuristics in the model}}
  - {id: children_generalise_less, section: abstract, measure: length_scale.ablated_gp_free_scale, rule: effect, sign: -1,
     claim: "Under GP-UCB, children generalise less far than adults", published: "children lower",
     beside: {length_scale.general_free_scale: with the heuristics in the model}}
  - {id: children_no_more_random, section: abstract, measure: ucb_temperature.ablated_gp_free_scale, rule: no_effect,
     claim: "Under GP-UCB, children choose no more randomly than adults", published: "no reliable difference",
     quantity: "log temperature, children less adults"}
