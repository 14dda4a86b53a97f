# Each target is `python run.py <target>`, which is also the Windows command.
PYTHON ?= python3
TARGETS := all html pdf slides notebooks serve class instructor quiz grade
TARGETS += check accept test corners bench lock clean

# NAME=value goes on to run.py as typed, whatever spaces, quotes or dollar signs it has.
SETTINGS := FROM TOPICS LENGTH SEED PORT
typed = $(filter command line,$(origin $(1)))
quoted = '$(1)=$(subst ','\'',$(value $(1)))'
unexport $(SETTINGS)

.PHONY: $(TARGETS)
$(TARGETS):
	@$(PYTHON) run.py $@ $(foreach s,$(SETTINGS),$(if $(call typed,$(s)),$(call quoted,$(s))))
