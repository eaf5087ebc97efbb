package svcomp

import (
	"errors"
	"fmt"
	"path/filepath"

	"cupel/internal/files"

	"go.yaml.in/yaml/v3"
)

// Task is a task definition. Its expected verdicts are never read.
type Task struct {
	Files      []string
	Properties []string // their files
	Narrow     bool     // the data model is ILP32
}

// IsTask reports whether path names a task definition.
func IsTask(path string) bool { return filepath.Ext(path) == ".yml" || filepath.Ext(path) == ".yaml" }

// ReadTask reads a task definition of format 1 or 2.
func ReadTask(path string) (Task, error) {
	data, err := files.ReadText(path)
	if err != nil {
		return Task{}, err
	}
	task, err := parseTask(data, filepath.Dir(path))
	if err != nil {
		return task, fmt.Errorf("%s: %w", path, err)
	}
	return task, nil
}

func parseTask(data []byte, folder string) (task Task, err error) {
	var definition struct {
		InputFiles yaml.Node `yaml:"input_files"`
		Properties []struct {
			File string `yaml:"property_file"`
		}
		Options struct {
			Language  string
			DataModel string `yaml:"data_model"`
		}
	}
	if err := yaml.Unmarshal(data, &definition); err != nil {
		return task, err
	}
	patterns := []string{definition.InputFiles.Value}
	if definition.InputFiles.Kind == yaml.SequenceNode {
		err = definition.InputFiles.Decode(&patterns)
	}
	options := definition.Options
	switch task.Narrow = options.DataModel == "ILP32"; {
	case err != nil || len(patterns) == 0 || patterns[0] == "":
		return task, errors.New("a task needs input_files: a name, or a list of names")
	case options.Language != "" && options.Language != "C":
		return task, fmt.Errorf("the language is %q, and only C is read", options.Language)
	case options.DataModel != "" && options.DataModel != "LP64" && !task.Narrow:
		return task, fmt.Errorf("the data model is %q, and must be ILP32 or LP64", options.DataModel)
	}
	beside := func(name string) string {
		if filepath.IsAbs(name) {
			return name
		}
		return filepath.Join(folder, name)
	}
	for _, pattern := range patterns {
		// A name that matches nothing is kept, to be reported as any missing file is.
		matches, _ := filepath.Glob(beside(pattern))
		if matches == nil {
			matches = []string{beside(pattern)}
		}
		task.Files = append(task.Files, matches...)
	}
	for _, property := range definition.Properties {
		task.Properties = append(task.Properties, beside(property.File))
	}
	return task, nil
}
