# What chapter 3 of Collignon (2019) says of its method. These claims are judged on simulation.
# None may rest on what was built into thesis_sim: its types, their shares, or the winning model.
source: Collignon 2019
dataset: thesis_sim
target: strategies
measures: strategies/measures.csv
evidence: simulation
claims:
  - {id: half_greedy_weight, section: "3.4.1", figures: ["3.9"], measure: agents.weight.greedy.epsilon_greedy_0.5, rule: weight, value: 0.71,
     claim: "ε-greedy agents (ε = 0.5) are fitted mostly by the greedy component", published: "0.71 (SD 0.15)"}
  - {id: half_novelty_weight, section: "3.4.1", figures: ["3.9"], measure: agents.weight.novelty.epsilon_greedy_0.5, rule: weight, value: 0.10,
     claim: "Novelty takes a small weight in ε-greedy agents (ε = 0.5)", published: "0.10 (SD 0.13)"}
  - {id: half_reward_small, section: "3.4.1", figures: ["3.9"], check: true, measure: agents.weight.reward.epsilon_greedy_0.5, rule: side, against: 0.1, sign: -1,
     claim: "Reward's weight is under 0.1 in ε-greedy agents (ε = 0.5)", published: "under 0.1"}
  - {id: half_uncertainty_small, section: "3.4.1", figures: ["3.9"], check: true, measure: agents.weight.uncertainty.epsilon_greedy_0.5, rule: side, against: 0.1, sign: -1,
     claim: "Uncertainty's weight is under 0.1 in ε-greedy agents (ε = 0.5)", published: "under 0.1"}
  - {id: half_local_small, section: "3.4.1", figures: ["3.9"], check: true, measure: agents.weight.local.epsilon_greedy_0.5, rule: side, against: 0.1, sign: -1,
     claim: "The local weight is under 0.1 in ε-greedy agents (ε = 0.5)", published: "under 0.1"}
  - {id: half_epsilon_recovered, section: "3.4.1", figures: ["3.11"], check: true, measure: agents.on_best.epsilon_greedy_0.5, rule: weight, value: 0.50,
     claim: "The fitted model puts 1 − ε on the best known tile (ε = 0.5)", published: "0.50 (SD 0.06)"}
  - {id: third_greedy_dominates, section: "3.4.2", figures: ["3.14"], check: true, measure: agents.weight.greedy.epsilon_greedy_0.3, rule: side, against: 0.5, sign: 1,
     claim: "The greedy component dominates the fits of ε-greedy agents (ε = 0.3)", published: "no number given"}
  - {id: third_epsilon_recovered, section: "3.4.2", figures: ["3.16"], check: true, measure: agents.on_best.epsilon_greedy_0.3, rule: weight, value: 0.70,
     claim: "The fitted model puts 1 − ε on the best known tile (ε = 0.3)", published: "0.70 (SD 0.01)"}
  - {id: line_local_weight, section: "3.4.3", figures: ["3.18"], measure: agents.weight.local.line_search, rule: weight, value: 0.50,
     claim: "Half of a line searcher's weight goes to the local component", published: "0.50 (SD 0.10)",
     caveat: &line "The thesis gives no settings for its line searcher, so these are ours."}
  - {id: line_novelty_weight, section: "3.4.3", figures: ["3.18"], measure: agents.weight.novelty.line_search, rule: weight, value: 0.39,
     claim: "Most of the rest of a line searcher's weight goes to novelty", published: "0.39 (SD 0.12)", caveat: *line}
  - {id: ucb_reward_weight, section: "3.4.4", figures: ["3.20"], measure: agents.weight.reward.gp_ucb, rule: weight, value: 0.66,
     claim: "Two thirds of a GP-UCB agent's weight goes to reward", published: "0.66 (SD 0.02)"}
  - {id: ucb_uncertainty_weight, section: "3.4.4", figures: ["3.20"], measure: agents.weight.uncertainty.gp_ucb, rule: weight, value: 0.34,
     claim: "A third of a GP-UCB agent's weight goes to uncertainty", published: "0.34 (SD 0.22)"}
  - {id: ucb_no_heuristics, section: "3.4.4", figures: ["3.20"], check: true, measure: agents.heuristic_weight.gp_ucb, rule: weight, value: 0,
     claim: "The heuristic components take no weight in GP-UCB agents", published: "0"}

  # Simulated from the fits to the cohort, and from the fits to each study's people
  - {id: recover_reward, section: "3.5.1", figures: ["3.21", "S11"], dataset: &fitted [thesis_sim, wu2018_all, schulz2019],
     measure: recovery.reward, rule: size, value: 0.70, at: least, against: 0,
     claim: "The reward weight is recovered from simulated play", published: "Kendall's τ = 0.70"}
  - {id: recover_uncertainty, section: "3.5.1", figures: ["3.21", "S11"], dataset: *fitted, measure: recovery.uncertainty, rule: size, value: 0.52, at: least, against: 0,
     claim: "The uncertainty weight is recovered from simulated play", published: "Kendall's τ = 0.52"}
  - {id: recover_greedy, section: "3.5.1", figures: ["3.21", "S11"], dataset: *fitted, measure: recovery.greedy, rule: size, value: 0.69, at: least, against: 0,
     claim: "The greedy weight is recovered from simulated play", published: "Kendall's τ = 0.69"}
  - {id: recover_local, section: "3.5.1", figures: ["3.21", "S11"], dataset: *fitted, measure: recovery.local, rule: size, value: 0.75, at: least, against: 0,
     claim: "The local weight is recovered from simulated play", published: "Kendall's τ = 0.75"}
  - {id: recover_novelty, section: "3.5.1", figures: ["3.21", "S11"], dataset: *fitted, measure: recovery.novelty, rule: size, value: 0.52, at: least, against: 0,
     claim: "The novelty weight is recovered from simulated play", published: "Kendall's τ = 0.52"}
  - {id: recover_temperature, section: "3.5.1", rule: not_testable,
     reason: "At the optimum the thesis's τ is on its bound whatever the data, so there is nothing to recover. Our temperature, 1 / Σθ, is another quantity.",
     claim: "The temperature is recovered only weakly", published: "Kendall's τ = 0.18"}
  - {id: simulated_at_bound, section: "3.5.1", measure: evolution.at_bound, rule: count, value: 19, of: 71,
     claim: "Fitted by differential evolution, a minority of simulated agents end with τ on its bound", published: "19 of 71",
     beside: {evolution.shortfall: nats short of the optimum},
     caveat: "The thesis gives no settings for its optimiser, so these are SciPy's defaults."}
  - {id: simulations_do_not_transfer, section: "3.6", figures: ["3.29"], rule: not_testable,
     reason: "True by construction: an agent starts each grid afresh.",
     claim: "The general model's agents do not improve from grid to grid", published: "Figure 3.29"}
